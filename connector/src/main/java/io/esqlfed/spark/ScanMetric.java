package io.esqlfed.spark;

import io.esqlfed.format.Counter;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** Defines a sum that Spark's SQL tab shows on a scan. */
public final class ScanMetric extends CustomSumMetric {
  static final ScanMetric FILES_PRUNED = new ScanMetric("files_pruned", "files pruned");
  static final ScanMetric BYTES_PRUNED = new ScanMetric("bytes_pruned", "bytes of pruned files");

  static final ScanMetric INDEX_FILES =
      new ScanMetric("index_files_skipped", "files skipped by the index");
  static final ScanMetric INDEX_CHUNKS =
      new ScanMetric("index_chunks_skipped", "chunks skipped by the index");
  static final ScanMetric INDEX_BYTES =
      new ScanMetric("index_bytes_skipped", "bytes skipped by the index");

  private static final Map<Counter, ScanMetric> COUNTERS = new EnumMap<>(Counter.class);

  static {
    for (Counter counter : Counter.values()) {
      COUNTERS.put(
          counter, new ScanMetric(counter.name().toLowerCase(Locale.ROOT), counter.description()));
    }
  }

  private final String name;
  private final String description;

  /** Spark makes one by reflection, only to add up the tasks' values. */
  public ScanMetric() {
    this("", "");
  }

  private ScanMetric(String name, String description) {
    this.name = name;
    this.description = description;
  }

  static CustomMetric[] all() {
    return Stream.concat(
            COUNTERS.values().stream(),
            Stream.of(FILES_PRUNED, BYTES_PRUNED, INDEX_FILES, INDEX_CHUNKS, INDEX_BYTES))
        .toArray(CustomMetric[]::new);
  }

  static CustomTaskMetric[] ofTask(ToLongFunction<Counter> counts) {
    return COUNTERS.entrySet().stream()
        .map(entry -> entry.getValue().at(counts.applyAsLong(entry.getKey())))
        .toArray(CustomTaskMetric[]::new);
  }

  CustomTaskMetric at(long value) {
    return new MetricValue(name, value);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return description;
  }

  private record MetricValue(String name, long value) implements CustomTaskMetric {}
}
