package io.esqlfed.format;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.Settings;
import io.esqlfed.schema.Column;
import io.esqlfed.setting.Format;

/** Builds the errors for bad data. Each says where it is, what is wrong and how to fix it. */
public final class DataErrors {

  public static final String RESTART =
      "A restart of the stream, from readStream on, will go on with it as a column. To go on without restarts, set rescued_column.";

  private static final int SHOWN_CHARACTERS = 80;

  private DataErrors() {}

  /** Returns the error for a malformed record under {@code fail_fast}. */
  public static EsqlfedException malformed(
      String file, RecordPosition position, String reason, Advice advice) {
    String dropping = advice.isSure() ? "" : " To drop such rows, set error_mode=skip_row.";
    return at(file, position, advice.after(reason) + dropping);
  }

  /** Returns the error for damage that no error mode can skip, because its end is unknown. */
  public static EsqlfedException damaged(String file, RecordPosition position, String reason) {
    return damaged(file, position, reason, Advice.NONE);
  }

  /**
   * Returns the same error, for cases where a wrong setting may only look like damage. A file that
   * a setting surely reads is never skipped.
   */
  public static EsqlfedException damaged(
      String file, RecordPosition position, String reason, Advice advice) {
    if (advice.isSure()) {
      return at(file, position, advice.after(reason) + " No error_mode can skip this.");
    }
    return new DamagedFileException(
        file + ", " + position.describe() + ": " + advice.after(reason));
  }

  public static EsqlfedException pastLimit(
      String file, RecordPosition position, String what, String limit, long value) {
    return at(
        file,
        position,
        "%s spark.esqlfed.%s (%s). Raise it to read this file.".formatted(what, limit, value));
  }

  public static EsqlfedException badValue(
      String file, RecordPosition position, Column column, String reason, String advice) {
    return at(file, position, "column `%s`: %s. %s".formatted(column.name(), reason, advice));
  }

  /** Returns the error for an array that exhausts memory, as each element stores every field. */
  public static EsqlfedException arrayTooLarge(
      String file, RecordPosition position, Column column) {
    return at(
        file,
        position,
        ("column `%s`: an array has too many elements for the memory of this JVM, given the fields that"
                + " each may have. Declare the column as array<map<string,string>> or as keyword, or give the executors more memory.")
            .formatted(column.name()));
  }

  /** Explains a NOT NULL violation. The field is empty if the column itself is null. */
  public static String missingReason(String field) {
    return (field.isEmpty() ? "it" : "its field `" + field + "`")
        + " is declared NOT NULL, but is null";
  }

  public static EsqlfedException missingValue(
      String file, RecordPosition position, Column column, String field) {
    return at(
        file,
        position,
        "column `%s`: %s. Declare it as nullable or, to drop such rows, set error_mode=skip_row."
            .formatted(column.name(), missingReason(field)));
  }

  public static EsqlfedException missingKey(String file, Column column) {
    return new EsqlfedException(
        "%s has no value for the partition key `%s`, which is declared NOT NULL. Declare it as nullable, or leave the file out."
            .formatted(file, column.name()));
  }

  public static String valueReason(String value, String expected) {
    return "expected " + expected + ", found " + quote(value);
  }

  public static EsqlfedException unknownField(String file, RecordPosition position, String reason) {
    return at(file, position, reason);
  }

  /** Returns the error that stops a stream at a field which its schema does not have yet. */
  public static EsqlfedException newField(String file, RecordPosition position, String name) {
    return at(file, position, "the field " + quote(name) + " is new. " + RESTART);
  }

  public static String unknownFieldReason(String name, boolean isSchemaFixed, Format format) {
    return "the field "
        + quote(name)
        + (isSchemaFixed
            ? " holds a value but is not in the schema, and unknown_fields is fail. Declare it, or"
            : " holds a value but is not in the schema, because inference never saw it. "
                + inferringMore(format)
                + " If the file is newer than the DataFrame, load it again. Or, to leave the field out,")
        + " set unknown_fields=ignore.";
  }

  /** Tells the user how to make inference read all the data in files of the format. */
  public static String inferringMore(Format format) {
    return Settings.SCHEMA_SAMPLE_SIZE.formats().contains(format)
        ? "To infer from every row of every file, set schema_sample_size=all and schema_resolution=union_by_name."
        : "If this file was not among those inspected, set schema_resolution=union_by_name.";
  }

  public static EsqlfedException partitionKeyInFile(String file, Column column) {
    return new EsqlfedException(
        "%s: `%s` is declared, and is both a partition key and a column of this file. To read the file's column, declare it under another name with path \"%s\"."
            .formatted(file, column.name(), column.source()));
  }

  /** Quotes a user's text for a message, shortened and with control characters escaped. */
  public static String quote(String text) {
    String shown =
        text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    var quoted = new StringBuilder("\"");
    shown
        .chars()
        .forEach(c -> quoted.append(Character.isISOControl(c) ? "\\x%02x".formatted(c) : (char) c));
    return quoted.append('"').toString();
  }

  private static EsqlfedException at(String file, RecordPosition position, String message) {
    return new EsqlfedException(file + ", " + position.describe() + ": " + message);
  }
}
