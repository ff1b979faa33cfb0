package io.esqlfed.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.spark.ErrorBudgetTracker.RowCounts;
import org.junit.jupiter.api.Test;

class ErrorBudgetTrackerTest {
  private final ErrorBudgetTracker ledger = new ErrorBudgetTracker(2);

  @Test
  void aTaskThatRunsAgainCountsOnce() {
    ledger.report(0, new RowCounts(10, 3, true));
    ledger.report(1, new RowCounts(5, 1, false));
    assertThat(ledger.report(0, new RowCounts(10, 3, true))).isEqualTo(new RowCounts(15, 4, false));
  }

  @Test
  void aSlowerAttemptTakesNothingBack() {
    ledger.report(0, new RowCounts(10, 3, true));
    ledger.report(0, new RowCounts(2, 1, false));
    assertThat(ledger.report(1, new RowCounts(5, 1, true))).isEqualTo(new RowCounts(15, 4, true));
  }
}
