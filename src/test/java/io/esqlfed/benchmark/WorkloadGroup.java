package io.esqlfed.benchmark;

import java.util.Locale;

/** Lists the groups in which workloads are summarised. */
enum WorkloadGroup {
  TEXT("Text scans"),
  PARQUET("Parquet scans"),
  NESTED_JSON("Nested JSON"),
  NESTED_PARQUET("Nested Parquet"),
  LONG_ROWS("Rows of 100 KB and more"),
  FIRST_ROWS("First ten rows, every engine inferring the schema of files it has not seen"),
  FRESH_JVM("First query of a fresh JVM"),
  S3("S3, with " + RemoteStore.DELAY.toMillis() + " ms added to each request"),
  BACKLOG("A stream drains a backlog, " + BacklogWorkloads.FILES_PER_BATCH + " files a batch"),
  INDEX("The index against a scan without it"),
  FLOOR("The floor: Spark over ready-made vectors"),
  SKIP_ROW("skip_row against fail_fast, on clean data"),
  RESCUE("rescued_column against none, on clean data"),
  ROWS("Ten times the rows"),
  COLUMNS("Ten times the columns"),
  COLUMNS_ALONE(
      "Ten times the columns, the reader alone: count(*) under skip_row converts them all"),
  ALLOCATION("Allocation in the steady scan loop"),
  LARGE("Data larger than the heap");

  private final String title;

  WorkloadGroup(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  /** Returns the name that is used on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
