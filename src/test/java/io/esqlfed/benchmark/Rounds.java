package io.esqlfed.benchmark;

import com.sun.management.OperatingSystemMXBean;
import io.esqlfed.benchmark.Workload.Trial;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Times engines in turn, so that machine noise affects all of them, and checks each result. */
final class Rounds {
  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private static final int MOST_WARM_UPS = 20;

  /** A first Spark run this long is used as the measurement, since little of it is compilation. */
  private static final double LONG_RUN_MILLIS = 20_000;

  private final int rounds;
  private final double warmUpMillis;
  private final double budgetMillis;

  /** The first workload also warms up Spark's planner, which takes longer than any reader. */
  private int warmUpFactor = 4;

  /** An engine too slow to fit all rounds in {@code budgetMillis} runs fewer, but at least two. */
  Rounds(int rounds, double warmUpMillis, double budgetMillis) {
    this.rounds = rounds;
    this.warmUpMillis = warmUpMillis;
    this.budgetMillis = budgetMillis;
  }

  Map<Engine, Timing> measure(Trial trial, Set<Engine> engines) throws Exception {
    Map<Engine, List<Timing>> timed = new EnumMap<>(Engine.class);
    Map<Engine, Integer> planned = new EnumMap<>(Engine.class);
    for (Engine engine : Engine.values()) {
      if (engines.contains(engine) && trial.runs().containsKey(engine)) {
        Timing warm = warmUp(trial, engine);
        boolean isLong = engine == Engine.SPARK && warm.millis() > LONG_RUN_MILLIS;
        int fitting = Math.max(2, (int) (budgetMillis / warm.millis()));
        timed.put(engine, new ArrayList<>(isLong ? List.of(warm) : List.of()));
        planned.put(engine, isLong ? 0 : fitting);
      }
    }
    warmUpFactor = 1;

    List<Engine> order = new ArrayList<>(planned.keySet());
    for (int round = 0; round < rounds; round++) {
      for (Engine engine : order) {
        if (round < planned.get(engine)) {
          timed.get(engine).add(run(trial, engine));
        }
      }
      // The order changes, so that no engine always collects the same engine's garbage.
      Collections.reverse(order);
    }
    Map<Engine, Timing> medians = new EnumMap<>(Engine.class);
    timed.forEach((engine, runs) -> medians.put(engine, Timing.median(runs)));
    return medians;
  }

  private Timing warmUp(Trial trial, Engine engine) throws Exception {
    // DuckDB has no compiler to wait for.
    int most = engine == Engine.DUCKDB ? 1 : MOST_WARM_UPS * warmUpFactor;
    Timing last = run(trial, engine);
    double spent = last.millis();
    for (int runs = 1; runs < most && spent < warmUpMillis * warmUpFactor; runs++) {
      last = run(trial, engine);
      spent += last.millis();
    }
    return last;
  }

  private static Timing run(Trial trial, Engine engine) throws Exception {
    trial.beforeEachRun().take();
    long cpuStart = SYSTEM.getProcessCpuTime();
    long start = System.nanoTime();
    QueryResult queryResult = trial.runs().get(engine).call();
    double nanos = (double) (System.nanoTime() - start);
    double cpuNanos = (double) (SYSTEM.getProcessCpuTime() - cpuStart);
    if (!queryResult.agreesWith(trial.expected())) {
      throw new IllegalStateException(
          "%s answered%n  %s%nbut the reference is%n  %s"
              .formatted(engine.label(), queryResult, trial.expected()));
    }
    return new Timing(nanos / 1e6, cpuNanos / nanos, 1);
  }
}
