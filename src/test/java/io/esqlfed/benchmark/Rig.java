package io.esqlfed.benchmark;

import io.esqlfed.benchmark.Workload.Trial;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Holds the engines and the data that workloads use. */
record Rig(
    Tables tables,
    GeneratedData data,
    Scratch scratch,
    LocalSpark spark,
    RemoteStore s3,
    Comet comet,
    DuckDb duckDb) {
  static final int FILES_PER_DAY = 20;

  /** Returns a trial that runs the query on those engines and checks them against DuckDB. */
  Trial trial(Source source, Query query, Engine... engines) throws SQLException {
    return new Trial(duckDb.queryResult(source, query), runs(() -> source, query, engines));
  }

  /** Returns a trial in which every run gets the files under new paths, so no cache knows them. */
  Trial trialOnUnseenFiles(Source source, Query query, Engine... engines) throws SQLException {
    AtomicReference<Source> unseen = new AtomicReference<>();
    return new Trial(
        duckDb.queryResult(source, query),
        runs(unseen::get, query, engines),
        () -> unseen.set(scratch.mirror(source)));
  }

  private Map<Engine, Run> runs(Supplier<Source> source, Query query, Engine... engines) {
    Map<Engine, Run> runs = new EnumMap<>(Engine.class);
    for (Engine engine : engines) {
      runs.put(
          engine,
          switch (engine) {
            case DUCKDB -> () -> duckDb.queryResult(source.get(), query);
            case COMET -> Run.timedElsewhere(() -> comet.run(source.get(), query));
            default -> () -> spark.queryResult(engine, source.get(), query);
          });
    }
    return runs;
  }

  /**
   * Returns one DuckDB file, but Spark's Parquet for all but one table, to measure both writers.
   */
  Source source(Table table, Layout layout) throws Exception {
    return layout == Layout.PARQUET && !table.equals(tables.sensors())
        ? data.writtenBySpark(table)
        : data.oneFile(table, layout);
  }

  /** Scales a number of small files, in whole days. */
  int smallFileCount(int atFullScale) {
    return (int) tables.scaled(atFullScale / FILES_PER_DAY) * FILES_PER_DAY;
  }

  /**
   * Returns the access log in files of 256 rows, twenty to a day. DuckDB pads a Parquet page's
   * packed values to that many, and Spark's reader refuses such a page when it holds fewer.
   */
  Source smallFiles(Layout layout, int files) throws Exception {
    return data.daily(
        tables.access().withRows(files * 256L), layout, files / FILES_PER_DAY, FILES_PER_DAY);
  }
}
