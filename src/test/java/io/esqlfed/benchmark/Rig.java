package io.esqlfed.benchmark;

import io.esqlfed.benchmark.Workload.Trial;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** Holds the engines and the data that workloads use. */
record Rig(Tables tables, GeneratedData data, Scratch scratch, LocalSpark spark, DuckDb duckDb) {
  /** Returns a trial that runs the query on those engines and checks them against DuckDB. */
  Trial trial(Source source, Query query, Engine... engines) throws SQLException {
    Map<Engine, Callable<QueryResult>> runs = new EnumMap<>(Engine.class);
    for (Engine engine : engines) {
      runs.put(
          engine,
          engine == Engine.DUCKDB
              ? () -> duckDb.queryResult(source, query)
              : () -> spark.queryResult(engine, source, query));
    }
    return new Trial(duckDb.queryResult(source, query), runs);
  }

  /**
   * Returns one DuckDB file, but Spark's Parquet for all but one table, to measure both writers.
   */
  Source source(Table table, Layout layout) throws Exception {
    return layout == Layout.PARQUET && !table.equals(tables.sensors())
        ? data.writtenBySpark(table)
        : data.oneFile(table, layout);
  }

  /** Returns the number of files in {@link #smallFiles}. */
  int smallFileCount() {
    return (int) tables.scaled(100) * 20;
  }

  /**
   * Returns the access log in files of 256 rows, twenty to a day. DuckDB pads a Parquet page's
   * packed values to that many, and Spark's reader refuses such a page when it holds fewer.
   */
  Source smallFiles(Layout layout) throws Exception {
    int files = smallFileCount();
    return data.daily(tables.access().withRows(files * 256L), layout, files / 20, 20);
  }
}
