package io.esqlfed.benchmark;

import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Describes one row of the report.
 *
 * @param setUp makes the data, so it is called only for a workload that was chosen
 */
record Workload(WorkloadGroup group, String name, Callable<Trial> setUp) {

  /**
   * Describes the runs to time.
   *
   * @param expected is the result that each run must give
   * @param runs each start from nothing but the files' location
   * @param beforeEachRun is not timed
   */
  record Trial(QueryResult expected, Map<Engine, Callable<QueryResult>> runs, Step beforeEachRun) {
    Trial(QueryResult expected, Map<Engine, Callable<QueryResult>> runs) {
      this(expected, runs, () -> {});
    }
  }

  interface Step {
    void take() throws Exception;
  }
}
