package io.esqlfed.spark;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.esqlfed.spark.ErrorBudgetTracker.RowCounts;
import io.esqlfed.spark.internal.DriverRpc;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** Connects the tasks of one planned scan to its {@link ErrorBudgetTracker} on the driver. */
final class ErrorBudgetClient implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A tracker lasts as long as the driver holds the tasks that refer to it. */
  private static final Cache<Long, ErrorBudgetClient> OPEN =
      Caffeine.newBuilder().weakValues().build();

  private static final AtomicLong LAST_ID = new AtomicLong();
  private static final DriverRpc RPC = new DriverRpc(ErrorBudgetClient::reply);

  private final long id = LAST_ID.incrementAndGet();
  private final String address = RPC.listen();
  private final transient ErrorBudgetTracker tracker;

  private ErrorBudgetClient(int taskCount) {
    tracker = new ErrorBudgetTracker(taskCount);
  }

  /** Starts an empty tracker. It must be called on the driver. */
  static ErrorBudgetClient open(int taskCount) {
    var client = new ErrorBudgetClient(taskCount);
    OPEN.put(client.id, client);
    return client;
  }

  /** Returns a function with which a task reports its totals and gets the scan's. */
  UnaryOperator<RowCounts> connect(int task) {
    UnaryOperator<long[]> driver = DriverRpc.connect(address);
    return counts -> decode(driver.apply(encode(counts, id, task)));
  }

  private static long[] reply(long[] message) {
    long id = message[3];
    int task = (int) message[4];
    ErrorBudgetClient client =
        requireNonNull(OPEN.getIfPresent(id), "the scan of this task has ended");
    return encode(client.tracker.report(task, decode(message)), id, task);
  }

  private static long[] encode(RowCounts counts, long id, int task) {
    return new long[] {counts.rows(), counts.malformed(), counts.complete() ? 1 : 0, id, task};
  }

  private static RowCounts decode(long[] message) {
    return new RowCounts(message[0], message[1], message[2] == 1);
  }
}
