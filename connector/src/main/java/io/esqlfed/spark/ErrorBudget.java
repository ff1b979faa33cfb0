package io.esqlfed.spark;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.spark.ErrorBudgetTracker.RowCounts;

/**
 * How many malformed rows a whole scan may meet.
 *
 * @param maxErrors {@code Long.MAX_VALUE} for no limit
 * @param maxRatio 0 for no limit
 */
record ErrorBudget(long maxErrors, double maxRatio) {
  static ErrorBudget of(DatasetDefinition definition) {
    return new ErrorBudget(
        definition.get(Settings.MAX_ERRORS), definition.get(Settings.MAX_ERROR_RATIO));
  }

  /** Fails once a limit is exceeded. Only a scan that has read everything has a ratio to judge. */
  void check(RowCounts scan, String resource) {
    if (scan.malformed() > maxErrors) {
      throw exceeded(resource, scan.malformed() + " so far", "max_errors", maxErrors);
    }
    if (maxRatio > 0 && scan.complete() && (double) scan.malformed() / scan.rows() > maxRatio) {
      throw exceeded(
          resource, scan.malformed() + " of " + scan.rows(), "max_error_ratio", maxRatio);
    }
  }

  private static EsqlfedException exceeded(
      String resource, String count, String setting, Number limit) {
    return new EsqlfedException(
        ("Too many malformed rows in %s: %s, and %s is %s. Raise it, or list them with the option"
                + " inspect=rejects.")
            .formatted(resource, count, setting, limit));
  }
}
