package io.esqlfed.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;

/** Holds one Spark session, which reads through esqlfed or through its own readers. */
final class LocalSpark implements AutoCloseable {
  private final SparkSession session;

  LocalSpark(int threads, Map<String, String> settings) {
    SparkSession.Builder builder =
        SparkSession.builder()
            .master("local[" + threads + "]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.shuffle.partitions", threads);
    settings.forEach(builder::config);
    session = builder.getOrCreate();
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
    Dataset<Row> loaded = reader(engine, source).load(source.folder());
    return queryResult(
        engine == Engine.RESCUING ? loaded.where("rescued IS NULL") : loaded,
        engine,
        source,
        query);
  }

  QueryResult queryResult(Dataset<Row> loaded, Engine engine, Source source, Query query) {
    List<List<Object>> rows = new ArrayList<>();
    for (Row row : sql(loaded, engine, source, query).collectAsList()) {
      rows.add(IntStream.range(0, row.size()).mapToObj(row::get).toList());
    }
    return new QueryResult(rows);
  }

  /** Returns the query's physical plan, without running it. */
  String plan(Engine engine, Source source, Query query) {
    Dataset<Row> loaded = reader(engine, source).load(source.folder());
    return sql(loaded, engine, source, query).queryExecution().executedPlan().toString();
  }

  private Dataset<Row> sql(Dataset<Row> loaded, Engine engine, Source source, Query query) {
    loaded.createOrReplaceTempView("t");
    return session.sql(query.sql(engine, source.table(), source.layout()));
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
      case ESQLFED, NO_INDEX -> session.read().format("esqlfed");
      case SKIP_ROW -> session.read().format("esqlfed").option("error_mode", "skip_row");
      case RESCUING -> session.read().format("esqlfed").option("rescued_column", "rescued");
      case SPARK, COMET -> own(source).schema(source.table().sparkSchema(source.layout()));
      case DUCKDB, FLOOR -> throw new IllegalArgumentException(engine + " has no reader in Spark");
    };
  }

  /** Both engines are told the schema, which Spark's file source requires. */
  DataStreamReader streamReader(Engine engine, Source source) {
    DataStreamReader reader =
        session.readStream().schema(source.table().sparkSchema(source.layout()));
    return engine == Engine.SPARK
        ? reader.format(ownFormat(source)).options(ownOptions(source))
        : reader.format("esqlfed");
  }

  private DataFrameReader own(Source source) {
    return session.read().format(ownFormat(source)).options(ownOptions(source));
  }

  private static String ownFormat(Source source) {
    return switch (source.layout()) {
      case CSV, TSV -> "csv";
      case NDJSON -> "json";
      case PARQUET -> "parquet";
    };
  }

  private static Map<String, String> ownOptions(Source source) {
    return switch (source.layout()) {
      case CSV ->
          Map.of(
              "header",
              "true",
              "escape",
              "\"",
              "multiLine",
              Boolean.toString(source.isMultiLine()));
      case TSV -> Map.of("header", "true", "sep", "\t", "quote", "");
      case NDJSON, PARQUET -> Map.of();
    };
  }

  @Override
  public void close() {
    session.stop();
  }
}
