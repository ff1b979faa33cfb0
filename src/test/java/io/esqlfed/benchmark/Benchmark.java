package io.esqlfed.benchmark;

import com.sun.management.OperatingSystemMXBean;
import io.esqlfed.benchmark.Workload.Trial;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * Runs the chosen workloads. Progress goes to standard error, and the report to standard output.
 */
@Command
public final class Benchmark implements Callable<Integer> {
  /** Every engine gets this many threads on any machine, so that ratios are comparable. */
  static final int THREADS = 2;

  /** Five runs of 300 ms take this long, and the median of five shorter ones is noisy. */
  private static final double LEAST_TIMED_MILLIS = 1500;

  @Mixin private Options options;

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    System.exit(
        new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Path root = options.data.toAbsolutePath();
    try (Scratch scratch = new Scratch(root);
        DuckDb duckDb = new DuckDb(THREADS);
        LocalSpark spark = new LocalSpark(THREADS, Map.of());
        Comet comet = new Comet()) {
      GeneratedData data = new GeneratedData(root, scratch, duckDb, spark);
      Rig rig =
          new Rig(
              new Tables(options.scale),
              data,
              scratch,
              spark,
              new RemoteStore(spark),
              comet,
              duckDb);
      if (options.longStream) {
        System.out.print(machine(rig) + "\n\n" + new LongRunningStream(rig).report());
        return 0;
      }
      var indexed = new IndexWorkloads(rig);
      List<Result> results = time(workloads(rig, indexed));
      if (options.generate) {
        return 0;
      }
      Map<String, Double> bytesPerRow = allocation(rig);
      if (results.isEmpty() && bytesPerRow.isEmpty()) {
        System.err.println("No workload fits --only, --group and --engines.");
        return 2;
      }
      System.out.print(Report.markdown(machine(rig), results, bytesPerRow) + indexed.sizes());
      if (options.chart != null) {
        Files.writeString(options.chart, Chart.svg(results));
      }
      return 0;
    }
  }

  private List<Workload> workloads(Rig rig, IndexWorkloads indexed) {
    return Stream.of(
            ScanWorkloads.of(rig),
            LongRowWorkloads.of(rig),
            FirstRowsWorkloads.of(rig),
            FreshJvmWorkloads.of(rig),
            S3Workloads.of(rig),
            BacklogWorkloads.of(rig),
            indexed.workloads(),
            FloorWorkloads.of(rig),
            LargeFileWorkloads.of(rig))
        .flatMap(List::stream)
        .filter(workload -> options.chooses(workload.group(), workload.name()))
        .sorted(Comparator.comparing(Workload::group))
        .toList();
  }

  private List<Result> time(List<Workload> workloads) throws Exception {
    Rounds rounds = new Rounds(options.rounds, options.warmUp * 1000, LEAST_TIMED_MILLIS);
    Set<Engine> engines = options.generate ? Set.of() : options.timedEngines();
    List<Result> results = new ArrayList<>();
    for (Workload workload : workloads) {
      Trial trial = workload.setUp().call();
      System.err.printf("%-10s %-52s", workload.group(), workload.name());
      Map<Engine, Timing> timings = rounds.measure(trial, engines);
      timings.forEach((e, timing) -> System.err.printf(" %s %6.0f ", e.label(), timing.millis()));
      System.err.println();
      if (!timings.isEmpty()) {
        results.add(new Result(workload.group(), workload.name(), timings));
      }
    }
    return results;
  }

  private Map<String, Double> allocation(Rig rig) throws Exception {
    Map<String, Double> bytesPerRow = new LinkedHashMap<>();
    for (Allocation allocation : Allocation.of(rig.tables())) {
      if (options.chooses(WorkloadGroup.ALLOCATION, allocation.name())
          && options.timedEngines().contains(Engine.ESQLFED)) {
        bytesPerRow.put(allocation.name(), allocation.bytesPerRow(rig));
      }
    }
    return bytesPerRow;
  }

  private String machine(Rig rig) throws SQLException {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    double gibibyte = 1 << 30;
    return ("%s (%s), %d cores, %.0f GiB; %s; Java %s with a %.0f GiB heap; Spark %s and DuckDB %s,"
            + " each on %d threads; scale %s.")
        .formatted(
            System.getProperty("benchmark.cpu"),
            system.getArch(),
            system.getAvailableProcessors(),
            system.getTotalMemorySize() / gibibyte,
            system.getName(),
            System.getProperty("java.version"),
            Runtime.getRuntime().maxMemory() / gibibyte,
            rig.spark().session().version(),
            rig.duckDb().rows("SELECT version()").get(0).get(0),
            THREADS,
            options.scale);
  }
}
