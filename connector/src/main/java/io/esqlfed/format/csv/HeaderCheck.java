package io.esqlfed.format.csv;

import io.esqlfed.EsqlfedException;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Refuses a header whose names do not match a dataset's columns. */
record HeaderCheck(
    CsvHead head, CsvSettings settings, List<Column> columns, NameMatching matching) {

  /** Refuses a repeated name, unless adding a suffix to the later one is safe. */
  void refuseRepeatedNames() {
    Set<String> seen = new HashSet<>();
    for (String name : head.header()) {
      if (name.isEmpty() || seen.add(name)) {
        continue;
      }
      String key = matching.key(name);
      long declared =
          columns.stream()
              .filter(column -> column.isDeclared() && matching.key(column.source()).equals(key))
              .count();
      String twice = "the header has " + DataErrors.quote(name) + " twice, ";
      if (declared > 0 && declared < Collections.frequency(head.header(), name)) {
        throw refusal(
            twice
                + "so it is unclear which is the declared column. To declare the columns by position, set "
                + byPosition()
                + ".");
      } else if (declared == 0 && settings.refusesRepeatedNames) {
        throw refusal(twice + "which only schema_resolution=union_by_name allows.");
      }
    }
  }

  /**
   * Refuses a header that would leave columns null although the file has their values.
   *
   * @param bound holds the index of each field's column
   * @param present holds the columns that some field fills
   */
  void refuseUnboundNames(int[] bound, BitSet present) {
    int[] fileColumns =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).origin() != Column.Origin.PARTITION_KEY)
            .toArray();
    if (present.isEmpty() && fileColumns.length > 0 && head.width() > 0) {
      refuseForeignHeader();
    }
    for (int field = 0;
        settings.isPositional
            && settings.hasHeader
            && field < Math.min(bound.length, fileColumns.length);
        field++) {
      if (bound[field] == NameMatching.UNMATCHED && !present.get(fileColumns[field])) {
        throw renamed(columns.get(fileColumns[field]), field);
      }
    }
  }

  private void refuseForeignHeader() {
    if (!settings.hasHeader) {
      throw refusal(
          ("no declared column reads any of its fields. Without a header they are called %1$s0, %1$s1 and"
                  + " so on, so give each column such a path in mappings, or give none a path.")
              .formatted(settings.columnPrefix));
    }
    HeadErrors.refuseRowAsHeader(head.parsed());
    String asData = withoutHeader(0);
    if (settings.isFullyDeclared) {
      throw refusal(
          ("its header, %s, has none of the declared names. If that line is a header, set %s to bind the"
                  + " columns by position, or give them a path in mappings. If it is data, set only %s.")
              .formatted(DataErrors.quote(String.join(",", head.header())), byPosition(), asData));
    } else if (settings.refusesForeignHeaders) {
      throw refusal(
          ("its header shares no name with the other files', so it probably has none. Set"
                  + " schema_resolution=union_by_name if it does, or %s if no file does.")
              .formatted(asData));
    }
  }

  private EsqlfedException renamed(Column missing, int field) {
    String name = DataErrors.quote(head.names(field + 1).get(field));
    return refusal(
        ("field %1$s of the header is %2$s, where the schema has `%3$s`, which the file lacks. If they are"
                + " one column, give mappings in place of the schema, with the path %2$s for it, or set %4$s"
                + " if every file has its fields in the schema's order. If they are not, declare %2$s too.")
            .formatted(field + 1, name, missing.name(), byPosition()));
  }

  private String byPosition() {
    return withoutHeader(1);
  }

  /** Returns the settings that read the file as headerless, from that far below its header. */
  private String withoutHeader(int recordsBelow) {
    HeadRecord header = head.parsed().header();
    int skipRows = header == null ? 0 : head.parsed().skipRowsFor(header) + recordsBelow;
    return HeadErrors.withoutHeader(head.parsed(), skipRows);
  }

  private EsqlfedException refusal(String problem) {
    return new EsqlfedException(head.parsed().records().buffer.path() + ": " + problem);
  }
}
