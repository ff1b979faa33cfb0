package io.esqlfed.discovery;

/** Says what to do with Parquet files that belong to a Delta, Hudi or Iceberg table. */
public enum TableFolders {
  REFUSE,
  READ
}
