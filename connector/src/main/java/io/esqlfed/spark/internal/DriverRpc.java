package io.esqlfed.spark.internal;

import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.spark.SparkEnv;
import org.apache.spark.rpc.RpcCallContext;
import org.apache.spark.rpc.RpcEndpoint;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.util.RpcUtils;
import org.jspecify.annotations.Nullable;
import scala.PartialFunction;
import scala.reflect.ClassTag;
import scala.runtime.AbstractPartialFunction;
import scala.runtime.BoxedUnit;

/**
 * Lets a running task send the driver a request and wait for the reply, which accumulators, metrics
 * and listeners cannot do.
 *
 * <p>Requests and replies are arrays of longs, because Spark's RPC threads may not see this jar's
 * classes.
 */
public final class DriverRpc {
  private final String address = "esqlfed-" + UUID.randomUUID();
  private final UnaryOperator<long[]> handler;
  private @Nullable RpcEnv listeningOn;

  public DriverRpc(UnaryOperator<long[]> handler) {
    this.handler = handler;
  }

  /** Listens on the driver for as long as this Spark context lives, and returns the address. */
  public synchronized String listen() {
    RpcEnv current = SparkEnv.get().rpcEnv();
    if (!current.equals(listeningOn)) {
      current.setupEndpoint(address, new DriverEndpoint(current, handler));
      listeningOn = current;
    }
    return address;
  }

  /** Returns a function with which a task sends a request to the driver and gets the reply. */
  public static UnaryOperator<long[]> connect(String address) {
    SparkEnv env = SparkEnv.get();
    var driver = RpcUtils.makeDriverRef(address, env.conf(), env.rpcEnv());
    return request -> driver.askSync(request, ClassTag.<long[]>apply(long[].class));
  }

  private record DriverEndpoint(RpcEnv rpcEnv, UnaryOperator<long[]> handler)
      implements RpcEndpoint {
    @Override
    public PartialFunction<Object, BoxedUnit> receiveAndReply(RpcCallContext call) {
      return new AbstractPartialFunction<>() {
        @Override
        public boolean isDefinedAt(Object message) {
          return message instanceof long[];
        }

        @Override
        public BoxedUnit apply(Object message) {
          call.reply(handler.apply((long[]) message));
          return BoxedUnit.UNIT;
        }
      };
    }
  }
}
