package io.esqlfed.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.spark.ErrorBudgetTracker.RowCounts;
import org.junit.jupiter.api.Test;

class ErrorBudgetTrackerTest {
  private final ErrorBudgetTracker tracker = new ErrorBudgetTracker(2);

  @Test
  void aTaskThatRunsAgainCountsOnce() {
    tracker.report(0, new RowCounts(10, 3, true));
    tracker.report(1, new RowCounts(5, 1, false));
    assertThat(tracker.report(0, new RowCounts(10, 3, true)))
        .isEqualTo(new RowCounts(15, 4, false));
  }

  @Test
  void aSlowerAttemptTakesNothingBack() {
    tracker.report(0, new RowCounts(10, 3, true));
    tracker.report(0, new RowCounts(2, 1, false));
    assertThat(tracker.report(1, new RowCounts(5, 1, true))).isEqualTo(new RowCounts(15, 4, true));
  }
}
