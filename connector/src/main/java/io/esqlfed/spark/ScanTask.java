package io.esqlfed.spark;

import io.esqlfed.plan.Splits;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.Split;
import io.esqlfed.storage.StoredFile;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.connector.read.InputPartition;
import org.jspecify.annotations.Nullable;

/** Holds one task's share of a scan. The budget is null if the scan has no error budget. */
record ScanTask(List<Split> splits, int index, @Nullable ErrorBudgetClient budget)
    implements InputPartition {

  static ScanTask[] plan(
      ScanSpec spec, List<StoredFile> files, SparkContext spark, boolean budgeted) {
    return planParts(spec, files.stream().map(Split::whole).toList(), spark, budgeted);
  }

  static ScanTask[] planParts(
      ScanSpec spec, List<Split> parts, SparkContext spark, boolean budgeted) {
    List<List<Split>> tasks =
        Splits.plan(
            parts,
            spec.fileFormat().splitting(),
            spec.context().definition(),
            spark.defaultParallelism());
    ErrorBudgetClient budget = budgeted ? ErrorBudgetClient.open(tasks.size()) : null;
    return IntStream.range(0, tasks.size())
        .mapToObj(i -> new ScanTask(tasks.get(i), i, budget))
        .toArray(ScanTask[]::new);
  }
}
