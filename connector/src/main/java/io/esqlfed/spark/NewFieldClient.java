package io.esqlfed.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.esqlfed.spark.internal.DriverRpc;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Lets the tasks of a stream's batch tell the driver of a new field, and wait until it is noted.
 */
final class NewFieldClient implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A batch is inspected whole once it is noted, so a task need not name every field. */
  private static final int MAX_PER_TASK = 1000;

  /** A client lasts as long as the driver holds the tasks that refer to it. */
  private static final Cache<Long, NewFieldClient> OPEN =
      Caffeine.newBuilder().weakValues().build();

  private static final AtomicLong LAST_ID = new AtomicLong();
  private static final DriverRpc RPC = new DriverRpc(NewFieldClient::reply);

  private final long id = LAST_ID.incrementAndGet();
  private final String address = RPC.listen();
  private final transient LongConsumer onField;

  private NewFieldClient(LongConsumer onField) {
    this.onField = onField;
  }

  /** The action gets the hash of each field's name. This must be called on the driver. */
  static NewFieldClient open(LongConsumer onField) {
    var client = new NewFieldClient(onField);
    OPEN.put(client.id, client);
    return client;
  }

  /** Returns a function with which one task reports fields. */
  Consumer<String> connect() {
    Set<String> sent = new HashSet<>();
    return name -> {
      if (sent.size() < MAX_PER_TASK && sent.add(name)) {
        long[] unused =
            DriverRpc.connect(address)
                .apply(new long[] {id, MurmurHash3.hash128x64(name.getBytes(UTF_8))[0]});
      }
    };
  }

  private static long[] reply(long[] message) {
    requireNonNull(OPEN.getIfPresent(message[0]), "the batch of this task has ended")
        .onField
        .accept(message[1]);
    return message;
  }
}
