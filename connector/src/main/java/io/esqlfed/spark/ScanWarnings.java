package io.esqlfed.spark;

import io.esqlfed.Warning;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;

/**
 * Carries the warnings of a scan's tasks to the driver, which logs them as each task ends.
 *
 * <p>The threads that receive heartbeats and results may not see a jar that was added to a running
 * Spark. So what a task sends is Spark's own accumulator, and each entry a list of strings: the
 * query, the code and the message.
 *
 * @param scanId replaces the query's id where Spark has none, as when a DataFrame is used as an RDD
 */
record ScanWarnings(String scanId, CollectionAccumulator<List<String>> entries)
    implements Serializable {

  static ScanWarnings registeredIn(SparkContext context) {
    var entries = new LoggingAccumulator();
    context.register(entries);
    return new ScanWarnings(UUID.randomUUID().toString(), entries);
  }

  void add(Warning warning) {
    String query = TaskContext.get().getLocalProperty(WarningLog.QUERY_ID);
    List<String> entry = List.of(query == null ? scanId : query, warning.code(), warning.message());
    List<List<String>> known = entries.value();
    long alike = known.stream().filter(each -> each.get(1).equals(warning.code())).count();
    if (alike <= WarningLog.MAX_PER_CODE && !known.contains(entry)) {
      entries.add(entry);
    }
  }

  private static final class LoggingAccumulator extends CollectionAccumulator<List<String>> {
    private static final long serialVersionUID = 1L;

    /** Spark sends this copy to the tasks. */
    @Override
    public CollectionAccumulator<List<String>> copyAndReset() {
      return new CollectionAccumulator<>();
    }

    @Override
    public void merge(AccumulatorV2<List<String>, List<List<String>>> task) {
      for (List<String> entry : task.value()) {
        WarningLog.log(entry.get(0), new Warning(entry.get(1), entry.get(2)));
      }
    }
  }
}
