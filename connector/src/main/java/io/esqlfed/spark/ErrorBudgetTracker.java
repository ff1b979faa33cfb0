package io.esqlfed.spark;

import java.util.Arrays;

/**
 * Counts, on the driver, the rows that the tasks of one planned scan have read. A task's entry is
 * replaced and never added to, so a task that runs again counts once.
 */
final class ErrorBudgetTracker {
  /** Holds the progress of a task or a scan, which is complete once all its input is read. */
  record RowCounts(long rows, long malformed, boolean complete) {
    static final RowCounts NONE = new RowCounts(0, 0, false);

    /** Attempts at one task read the same rows, so the one that got further knows more. */
    RowCounts furthest(RowCounts other) {
      return new RowCounts(
          Math.max(rows, other.rows),
          Math.max(malformed, other.malformed),
          complete || other.complete);
    }
  }

  private final RowCounts[] tasks;
  private long rows;
  private long malformed;
  private int completeTasks;

  ErrorBudgetTracker(int taskCount) {
    tasks = new RowCounts[taskCount];
    Arrays.fill(tasks, RowCounts.NONE);
  }

  /** Takes a task's totals so far, and returns the scan's. */
  synchronized RowCounts report(int task, RowCounts reported) {
    RowCounts before = tasks[task];
    RowCounts after = before.furthest(reported);
    tasks[task] = after;
    rows += after.rows() - before.rows();
    malformed += after.malformed() - before.malformed();
    if (after.complete() && !before.complete()) {
      completeTasks++;
    }
    return new RowCounts(rows, malformed, completeTasks == tasks.length);
  }
}
