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
 * Lets a running task ask the driver something and wait for the answer, which accumulators, metrics
 * and listeners cannot do.
 *
 * <p>Questions and answers are arrays of longs, because Spark's RPC threads may not see this jar's
 * classes.
 */
public final class DriverRpc {
  private final String address = "esqlfed-" + UUID.randomUUID();
  private final UnaryOperator<long[]> answerer;
  private @Nullable RpcEnv listeningOn;

  public DriverRpc(UnaryOperator<long[]> answerer) {
    this.answerer = answerer;
  }

  /** On the driver: listens for as long as this Spark context lives, and returns the address. */
  public synchronized String listen() {
    RpcEnv current = SparkEnv.get().rpcEnv();
    if (!current.equals(listeningOn)) {
      current.setupEndpoint(address, new DriverEndpoint(current, answerer));
      listeningOn = current;
    }
    return address;
  }

  /** In a task: a function that puts its argument to the driver. */
  public static UnaryOperator<long[]> dial(String address) {
    SparkEnv env = SparkEnv.get();
    var driver = RpcUtils.makeDriverRef(address, env.conf(), env.rpcEnv());
    return question -> driver.askSync(question, ClassTag.<long[]>apply(long[].class));
  }

  private record DriverEndpoint(RpcEnv rpcEnv, UnaryOperator<long[]> answerer)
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
          call.reply(answerer.apply((long[]) message));
          return BoxedUnit.UNIT;
        }
      };
    }
  }
}
