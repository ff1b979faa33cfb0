package io.esqlfed.console.output;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Prints rows in aligned columns. A value wider than its column is kept, and shifts the rest. */
final class TextTable {
  /** This many rows are held back to measure the columns. The rest are streamed. */
  private static final int MEASURED_ROWS = 1000;

  private static final int WIDEST_COLUMN = 100;

  private final StructField[] fields;
  private final int[] widths;
  private final Writer out;

  private TextTable(StructField[] fields, Writer out) {
    this.fields = fields;
    this.widths = new int[fields.length];
    this.out = out;
  }

  /** Joins the cells with tabs, which no cell holds once it is escaped. */
  static String line(List<@Nullable String> cells) {
    return cells.stream()
        .map(cell -> cell == null ? "NULL" : Terminal.printable(cell))
        .collect(Collectors.joining("\t"));
  }

  static void write(StructType schema, BufferedReader lines, Writer out) throws IOException {
    var table = new TextTable(schema.fields(), out);
    String[] header = cells(line(Arrays.asList(schema.fieldNames())));
    List<String[]> measured = lines.lines().limit(MEASURED_ROWS).map(TextTable::cells).toList();
    table.measure(header);
    measured.forEach(table::measure);

    table.writeRow(header);
    table.writeRow(Arrays.stream(table.widths).mapToObj("-"::repeat).toArray(String[]::new));
    for (String[] row : measured) {
      table.writeRow(row);
    }
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      table.writeRow(cells(line));
    }
  }

  static void writeVertically(StructType schema, BufferedReader lines, Writer out)
      throws IOException {
    String[] names = cells(line(Arrays.asList(schema.fieldNames())));
    int width = Stream.of(names).mapToInt(Terminal::width).max().orElse(0);
    long row = 0;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      out.append("-- row ").append(Long.toString(++row)).append(" --\n");
      String[] cells = cells(line);
      for (int i = 0; i < names.length; i++) {
        out.append(names[i])
            .append(" ".repeat(width - Terminal.width(names[i]) + 2))
            .append(cells[i])
            .append('\n');
      }
    }
  }

  private static String[] cells(String line) {
    return line.split("\t", -1);
  }

  private void measure(String[] cells) {
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST_COLUMN, Terminal.width(cells[i])));
    }
  }

  private void writeRow(String[] cells) throws IOException {
    var line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - Terminal.width(cells[i])));
      line.append(i == 0 ? "" : "  ");
      if (fields[i].dataType() instanceof NumericType) {
        line.append(padding).append(cells[i]);
      } else {
        line.append(cells[i]).append(i == widths.length - 1 ? "" : padding);
      }
    }
    out.append(line).append('\n');
  }
}
