package io.esqlfed.benchmark;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Holds the benchmark's command-line options. */
@Command(
    name = "benchmark/run",
    description = "Times esqlfed beside Spark's readers, Comet and DuckDB, and prints Markdown.",
    footer =
        "%nSPARK_VERSION chooses the Spark release, and JAVA_OPTS adds options to the JVM."
            + " Comet is timed only with Spark 4.1 on Linux.",
    showDefaultValues = true,
    sortOptions = false)
final class Options {
  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Run the workloads whose name holds this text; may be repeated.")
  List<String> only;

  @Option(
      names = "--group",
      split = ",",
      paramLabel = "GROUP",
      description = "Of ${COMPLETION-CANDIDATES}. The last runs only with --large.")
  Set<WorkloadGroup> groups;

  @Option(
      names = "--large",
      description =
          "Read files of 5 and 2 GiB, and an index of 100,000 files, under a 1 GiB heap, instead.")
  boolean large;

  @Option(
      names = "--long-stream",
      description = "Stream a million files under a 1 GiB heap, instead.")
  boolean longStream;

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "ENGINE",
      description =
          "Time only these, of esqlfed, spark, comet, duckdb. Answers are checked regardless.")
  Set<Engine> engines;

  @Option(names = "--rounds", description = "Timed runs of each engine; short queries get more.")
  int rounds = 5;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "Untimed running before each engine's rounds; at least one run.")
  double warmUp = 2;

  @Option(names = "--scale", description = "Multiplies the number of rows and of small files.")
  double scale = 1;

  @Option(
      names = "--data",
      paramLabel = "FOLDER",
      defaultValue = "${env:BENCHMARK_DATA:-${sys:benchmark.target}/data}",
      description = "Where generated data is kept between runs; also BENCHMARK_DATA.")
  Path data;

  @Option(names = "--chart", paramLabel = "FILE", description = "Write an SVG chart there.")
  Path chart;

  @Option(names = "--generate", description = "Make the data, and time nothing.")
  boolean generate;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  boolean chooses(WorkloadGroup group, String name) {
    return large == (group == WorkloadGroup.LARGE)
        && (groups == null || groups.contains(group))
        && (only == null || only.stream().anyMatch(name::contains));
  }

  /** Returns the chosen engines. Choosing esqlfed also chooses its variants and the floor. */
  Set<Engine> timedEngines() {
    Set<Engine> timed = engines == null ? EnumSet.allOf(Engine.class) : EnumSet.copyOf(engines);
    if (timed.contains(Engine.ESQLFED)) {
      timed.addAll(List.of(Engine.SKIP_ROW, Engine.RESCUING, Engine.NO_INDEX, Engine.FLOOR));
    }
    if (!Comet.isAvailable()) {
      timed.remove(Engine.COMET);
    }
    return timed;
  }
}
