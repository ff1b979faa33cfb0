package io.esqlfed.spark;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.esqlfed.Warning;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.spark.SparkContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes warnings to the driver's log, each once for a query, however many scans meet it. */
final class WarningLog {
  /** Spark tells the driver and the tasks which query is running in this local property. */
  static final String QUERY_ID = "spark.sql.execution.id";

  /** These are enough to show the pattern, and too few to flood a log. */
  static final int MAX_PER_CODE = 10;

  private static final Logger LOG = LoggerFactory.getLogger("io.esqlfed");

  /** Holds the logged messages by query and code. The bound is far above what runs at once. */
  private static final Cache<List<String>, Set<String>> LOGGED =
      Caffeine.newBuilder().maximumSize(1000).build();

  private WarningLog() {}

  /** Logs what planning found, under the query that this thread runs. */
  static void logPlanning(SparkContext spark, List<Warning> warnings) {
    if (!warnings.isEmpty()) {
      String query =
          requireNonNullElse(spark.getLocalProperty(QUERY_ID), UUID.randomUUID().toString());
      warnings.forEach(warning -> log(query, warning));
    }
  }

  static synchronized void log(String query, Warning warning) {
    Set<String> logged = LOGGED.get(List.of(query, warning.code()), unused -> new HashSet<>());
    if (logged.size() > MAX_PER_CODE || !logged.add(warning.message())) {
      return;
    }
    if (logged.size() <= MAX_PER_CODE) {
      LOG.warn(warning.message());
    } else {
      LOG.warn("More warnings of the kind {} are left out.", warning.code());
    }
  }
}
