package io.esqlfed.format;

/** Lists the metrics that a scan reports to Spark's SQL tab. */
public enum Counter {
  FILES_READ("files read"),
  BYTES_READ("bytes read"),
  BYTES_SKIPPED("bytes skipped"),
  ROWS_READ("rows read"),
  MALFORMED_ROWS("malformed rows"),
  DROPPED_ROWS("rows dropped"),
  NULLED_VALUES("values nulled"),
  RESCUED_ROWS("rows with rescued data"),
  DAMAGED_FILES("damaged files skipped"),
  EMPTY_ROWS("empty rows skipped"),
  COMMENT_LINES("comment lines skipped"),
  REPEATED_HEADERS("repeated headers skipped"),
  ROW_GROUPS_SKIPPED("row groups skipped"),
  PAGE_ROWS_SKIPPED("rows skipped by page index");

  private final String description;

  Counter(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }
}
