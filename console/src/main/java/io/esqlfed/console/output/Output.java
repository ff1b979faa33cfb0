package io.esqlfed.console.output;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Selects how rows are printed. Tasks turn rows into lines, and the driver passes them on. */
public enum Output {
  TABLE {
    @Override
    String line(Row row, StructType schema) {
      return TextTable.line(Cells.texts(row, schema));
    }

    @Override
    void write(StructType schema, BufferedReader lines, Writer out) throws IOException {
      TextTable.write(schema, lines, out);
    }
  },

  /** Prints each column of a row on a line of its own, which suits wide rows. */
  VERTICAL {
    @Override
    String line(Row row, StructType schema) {
      return TABLE.line(row, schema);
    }

    @Override
    void write(StructType schema, BufferedReader lines, Writer out) throws IOException {
      TextTable.writeVertically(schema, lines, out);
    }
  },

  /** Follows RFC 4180. Null is an empty field, and empty text is a quoted one. */
  CSV {
    @Override
    String line(Row row, StructType schema) {
      return csvRecord(Cells.texts(row, schema));
    }

    @Override
    void write(StructType schema, BufferedReader lines, Writer out) throws IOException {
      out.write(csvRecord(Arrays.asList(schema.fieldNames())) + "\n");
      lines.transferTo(out);
    }
  },

  /** Prints one object per line. */
  JSON {
    @Override
    String line(Row row, StructType schema) {
      return Cells.object(row, schema).toString();
    }

    @Override
    void write(StructType schema, BufferedReader lines, Writer out) throws IOException {
      lines.transferTo(out);
    }
  };

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",\r\n]");

  /** Returns whether the form is for people, and not for programs. */
  public boolean isForReading() {
    return this == TABLE || this == VERTICAL;
  }

  abstract String line(Row row, StructType schema);

  abstract void write(StructType schema, BufferedReader lines, Writer out) throws IOException;

  private static String csvRecord(List<@Nullable String> cells) {
    return cells.stream().map(Output::csvField).collect(Collectors.joining(","));
  }

  private static String csvField(@Nullable String text) {
    if (text == null) {
      return "";
    }
    boolean quoted = text.isEmpty() || NEEDS_QUOTES.matcher(text).find();
    return quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
