package io.esqlfed.benchmark;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Formats the results as Markdown, with a summary and then a table for each group. */
final class Report {
  private final StringBuilder text = new StringBuilder();

  private Report() {}

  static String markdown(String machine, List<Result> results, Map<String, Double> bytesPerRow) {
    Map<WorkloadGroup, List<Result>> groups =
        results.stream()
            .collect(Collectors.groupingBy(Result::group, TreeMap::new, Collectors.toList()));
    Report report = new Report();
    report.text.append(machine).append("\n\n");
    report.method(results);
    report.summary(groups, Result.peersIn(results));
    groups.forEach(report::group);
    report.allocation(bytesPerRow);
    return report.text.toString();
  }

  private void method(List<Result> results) {
    IntSummaryStatistics rounds =
        results.stream()
            .flatMap(result -> result.timings().values().stream())
            .mapToInt(Timing::rounds)
            .summaryStatistics();
    if (rounds.getCount() == 0) {
      return;
    }
    String runs =
        rounds.getMin() == rounds.getMax()
            ? "%d timed runs".formatted(rounds.getMin())
            : "%d timed runs, or up to %d for short queries"
                .formatted(rounds.getMin(), rounds.getMax());
    text.append(
        """
        Times are medians in milliseconds of %s.
        The engines of a workload take turns, and run equally often. A ratio is that engine's time
        over esqlfed's. Each run loads the files anew. Unless a workload says otherwise, the peers
        are given the schema, while esqlfed infers it and, as it does by default, keeps what it
        inferred from one run to the next. No answer comes from an earlier run: each count(*) on
        Parquet gets the files under new paths, so esqlfed has neither their schema nor their
        totals, and DuckDB's external file cache and Parquet metadata cache are off.
        """
            .formatted(runs));
    if (results.stream().anyMatch(result -> result.timings().containsKey(Engine.COMET))) {
      text.append(
          "Comet runs in a JVM of its own, with the same heap and threads and %d GiB off the heap.\n"
              .formatted(Comet.OFF_HEAP_GIB));
    }
  }

  private void summary(Map<WorkloadGroup, List<Result>> groups, List<Engine> peers) {
    List<List<String>> rows = new ArrayList<>();
    groups.forEach(
        (group, results) -> {
          rows.add(summaryRow(group.title(), results, peers));
          if (group == WorkloadGroup.PARQUET) {
            List<Result> chosen = results.stream().filter(Report::isGroupingOrTopN).toList();
            rows.add(summaryRow("Parquet: GROUP BY and top-N", chosen, peers));
          }
        });
    rows.removeIf(row -> row.stream().skip(1).allMatch(String::isEmpty));
    List<String> header = new ArrayList<>(List.of("workloads"));
    peers.forEach(peer -> header.addAll(List.of(peer.label() + ", geometric mean", "least")));
    table("Summary", header, rows);
  }

  private static boolean isGroupingOrTopN(Result result) {
    return Query.GROUPING_AND_TOP_N.stream().map(Query::label).anyMatch(result.name()::endsWith);
  }

  private static List<String> summaryRow(String title, List<Result> results, List<Engine> peers) {
    List<String> row = new ArrayList<>(List.of(title));
    peers.forEach(peer -> row.addAll(meanAndLeast(results, peer)));
    return row;
  }

  private static List<String> meanAndLeast(List<Result> results, Engine peer) {
    DoubleSummaryStatistics logs =
        results.stream()
            .flatMapToDouble(result -> result.ratio(peer).stream())
            .map(Math::log)
            .summaryStatistics();
    return logs.getCount() == 0
        ? List.of("", "")
        : List.of(times(Math.exp(logs.getAverage())), times(Math.exp(logs.getMin())));
  }

  private void group(WorkloadGroup group, List<Result> results) {
    Map<String, Function<Result, String>> columns = new LinkedHashMap<>();
    columns.put("workload", Result::name);
    for (Engine engine : Engine.values()) {
      columns.put(engine.label(), result -> millis(result.timings().get(engine)));
    }
    for (Engine engine :
        List.of(
            Engine.SKIP_ROW,
            Engine.RESCUING,
            Engine.NO_INDEX,
            Engine.SPARK,
            Engine.COMET,
            Engine.DUCKDB)) {
      columns.put(engine.label() + " ratio", result -> times(result.ratio(engine)));
    }
    if (group == WorkloadGroup.ROWS
        || group == WorkloadGroup.COLUMNS
        || group == WorkloadGroup.COLUMNS_ALONE) {
      columns.put("over the row above", result -> growth(results, result));
    }
    if (group == WorkloadGroup.LARGE) {
      columns.put("CPU time over wall time", result -> "%.2f".formatted(ours(result).busyCores()));
    }
    columns.values().removeIf(cell -> results.stream().map(cell).allMatch(String::isEmpty));
    table(
        group.title(),
        List.copyOf(columns.keySet()),
        results.stream()
            .map(result -> columns.values().stream().map(cell -> cell.apply(result)).toList())
            .toList());
  }

  private static String growth(List<Result> results, Result result) {
    int index = results.indexOf(result);
    return index == 0 ? "" : times(ours(result).millis() / ours(results.get(index - 1)).millis());
  }

  private static Timing ours(Result result) {
    return result.timings().get(Engine.ESQLFED);
  }

  private void allocation(Map<String, Double> bytesPerRow) {
    List<List<String>> rows = new ArrayList<>();
    bytesPerRow.forEach(
        (name, bytes) ->
            rows.add(List.of(name, bytes.isNaN() ? "too few rows" : "%.2f".formatted(bytes))));
    table(WorkloadGroup.ALLOCATION.title(), List.of("workload", "bytes a row"), rows);
  }

  private void table(String title, List<String> header, List<List<String>> rows) {
    if (rows.isEmpty()) {
      return;
    }
    text.append("\n### ").append(title).append("\n\n");
    row(header);
    text.append("|---").append("|--:".repeat(header.size() - 1)).append("|\n");
    rows.forEach(this::row);
  }

  private void row(List<String> cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  private static String millis(@Nullable Timing timing) {
    return timing == null ? "" : "%,.0f".formatted(timing.millis());
  }

  private static String times(OptionalDouble ratio) {
    return ratio.isPresent() ? times(ratio.getAsDouble()) : "";
  }

  private static String times(double ratio) {
    return "%.2f×".formatted(ratio);
  }
}
