package io.esqlfed.benchmark;

/** Lists the engines on which a workload is timed. */
enum Engine {
  ESQLFED("esqlfed"),
  /** Runs esqlfed with {@code error_mode=skip_row}. */
  SKIP_ROW("skip_row"),
  /** Runs esqlfed with a {@code rescued_column} that the query reads. */
  RESCUING("rescued_column"),

  /** Runs esqlfed without the index that the workload has. */
  NO_INDEX("no index"),
  /** Runs Spark's own readers. */
  SPARK("Spark"),
  /** Runs Spark with Comet's native Parquet reader and operators. */
  COMET("Comet"),
  DUCKDB("DuckDB"),
  /** Runs Spark over ready-made vectors, which measures the time that no reader can save. */
  FLOOR("floor");

  private final String label;

  Engine(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }
}
