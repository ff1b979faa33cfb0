package io.esqlfed.benchmark;

import java.util.Map;
import java.util.OptionalDouble;

/** Holds a workload's time on each engine. */
record Result(WorkloadGroup group, String name, Map<Engine, Timing> timings) {
  /** Returns the engine's time divided by esqlfed's, if both ran. */
  OptionalDouble ratio(Engine engine) {
    Timing ours = timings.get(Engine.ESQLFED);
    Timing theirs = timings.get(engine);
    return ours == null || theirs == null
        ? OptionalDouble.empty()
        : OptionalDouble.of(theirs.millis() / ours.millis());
  }
}
