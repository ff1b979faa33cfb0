package io.esqlfed.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Holds one Spark session, which reads through esqlfed or through its own readers. */
final class LocalSpark implements AutoCloseable {
  private final SparkSession session;

  LocalSpark(int threads) {
    session =
        SparkSession.builder()
            .master("local[" + threads + "]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.shuffle.partitions", threads)
            .getOrCreate();
  }

  SparkSession session() {
    return session;
  }

  /** Before 4.1, Spark reads zstd text only with Hadoop's native library. */
  boolean readsZstd() {
    return !session.version().matches("(3|4\\.0)\\..*");
  }

  /** Loads the source and runs the query from scratch, as a user's program would. */
  QueryResult queryResult(Engine engine, Source source, Query query) {
    return queryResult(reader(engine, source).load(source.folder()), engine, source, query);
  }

  QueryResult queryResult(Dataset<Row> loaded, Engine engine, Source source, Query query) {
    loaded.createOrReplaceTempView("t");
    List<List<Object>> rows = new ArrayList<>();
    for (Row row :
        session.sql(query.sql(engine, source.table(), source.layout())).collectAsList()) {
      rows.add(IntStream.range(0, row.size()).mapToObj(row::get).toList());
    }
    return new QueryResult(rows);
  }

  /** Returns the first rows, with the schema inferred. */
  List<Row> firstRows(Engine engine, Source source, int count) {
    DataFrameReader reader =
        engine == Engine.SPARK ? own(source).option("inferSchema", true) : reader(engine, source);
    return reader.load(source.folder()).takeAsList(count);
  }

  /** esqlfed is told nothing; Spark is told the schema and whatever it needs to be right. */
  DataFrameReader reader(Engine engine, Source source) {
    return switch (engine) {
      case ESQLFED -> session.read().format("esqlfed");
      case SKIP_ROW -> session.read().format("esqlfed").option("error_mode", "skip_row");
      case SPARK -> own(source).schema(source.table().sparkSchema(source.layout()));
      case DUCKDB, FLOOR -> throw new IllegalArgumentException(engine + " has no reader in Spark");
    };
  }

  private DataFrameReader own(Source source) {
    DataFrameReader reader = session.read();
    return switch (source.layout()) {
      case CSV ->
          reader
              .format("csv")
              .option("header", true)
              .option("escape", "\"")
              .option("multiLine", source.isMultiLine());
      case TSV ->
          reader.format("csv").option("header", true).option("sep", "\t").option("quote", "");
      case NDJSON -> reader.format("json");
      case PARQUET -> reader.format("parquet");
    };
  }

  @Override
  public void close() {
    session.stop();
  }
}
