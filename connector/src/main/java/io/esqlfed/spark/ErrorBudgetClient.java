package io.esqlfed.spark;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.esqlfed.spark.ErrorBudgetTracker.RowCounts;
import io.esqlfed.spark.internal.DriverRpc;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** How the tasks of one planned scan reach its {@link ErrorBudgetTracker} on the driver. */
final class ErrorBudgetClient implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A ledger lasts as long as the driver holds the tasks that link to it. */
  private static final Cache<Long, ErrorBudgetClient> OPEN =
      Caffeine.newBuilder().weakValues().build();

  private static final AtomicLong LAST_ID = new AtomicLong();
  private static final DriverRpc LINE = new DriverRpc(ErrorBudgetClient::answer);

  private final long id = LAST_ID.incrementAndGet();
  private final String address = LINE.listen();
  private final transient ErrorBudgetTracker ledger;

  private ErrorBudgetClient(int taskCount) {
    ledger = new ErrorBudgetTracker(taskCount);
  }

  /** On the driver: starts an empty ledger. */
  static ErrorBudgetClient open(int taskCount) {
    var link = new ErrorBudgetClient(taskCount);
    OPEN.put(link.id, link);
    return link;
  }

  /** In a task: a function that reports the task's totals and returns the scan's. */
  UnaryOperator<RowCounts> connect(int task) {
    UnaryOperator<long[]> driver = DriverRpc.dial(address);
    return tally -> decode(driver.apply(encode(tally, id, task)));
  }

  private static long[] answer(long[] message) {
    long id = message[3];
    int task = (int) message[4];
    ErrorBudgetClient link =
        requireNonNull(OPEN.getIfPresent(id), "the scan of this task has ended");
    return encode(link.ledger.report(task, decode(message)), id, task);
  }

  private static long[] encode(RowCounts tally, long id, int task) {
    return new long[] {tally.rows(), tally.malformed(), tally.complete() ? 1 : 0, id, task};
  }

  private static RowCounts decode(long[] message) {
    return new RowCounts(message[0], message[1], message[2] == 1);
  }
}
