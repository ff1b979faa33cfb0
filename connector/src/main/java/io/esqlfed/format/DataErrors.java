package io.esqlfed.format;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.Settings;
import io.esqlfed.schema.Column;
import io.esqlfed.setting.Format;

/** The messages for bad data: where it is, what is wrong, and the setting that changes that. */
public final class DataErrors {

  private static final int SHOWN_CHARACTERS = 80;

  private DataErrors() {}

  /** A structural error under {@code fail_fast}. */
  public static EsqlfedException malformed(
      String file, RecordPosition place, String reason, Advice advice) {
    String dropping = advice.isSure() ? "" : " To drop such rows, set error_mode=skip_row.";
    return at(file, place, advice.after(reason) + dropping);
  }

  /** Damage that no error mode can pass over, because nobody can tell where it ends. */
  public static EsqlfedException damaged(String file, RecordPosition place, String reason) {
    return damaged(file, place, reason, Advice.NONE);
  }

  /** The same, where a setting may show that there is no damage after all. */
  public static EsqlfedException damaged(
      String file, RecordPosition place, String reason, Advice advice) {
    return at(file, place, advice.after(reason) + " No error_mode can pass over this.");
  }

  /** Input that is past one of the {@code spark.esqlfed} limits. */
  public static EsqlfedException pastLimit(
      String file, RecordPosition place, String what, String limit, long value) {
    return at(
        file,
        place,
        "%s spark.esqlfed.%s (%s). Raise it to read this file.".formatted(what, limit, value));
  }

  public static EsqlfedException badValue(
      String file, RecordPosition place, Column column, String reason, String advice) {
    return at(file, place, "column `%s`: %s. %s".formatted(column.name(), reason, advice));
  }

  /** One record's array, of which every element has room for every field of its type. */
  public static EsqlfedException arrayTooLarge(String file, RecordPosition place, Column column) {
    return at(
        file,
        place,
        ("column `%s`: an array has too many elements for the memory of this JVM, given the fields that"
                + " each may have. Declare the column as array<map<string,string>> or as keyword, or give the executors more memory.")
            .formatted(column.name()));
  }

  /** The field is empty where the column itself is null. */
  public static String missingReason(String field) {
    return (field.isEmpty() ? "it" : "its field `" + field + "`")
        + " is declared NOT NULL, but is null";
  }

  public static EsqlfedException missingValue(
      String file, RecordPosition place, Column column, String field) {
    return at(
        file,
        place,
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

  public static EsqlfedException unknownField(String file, RecordPosition place, String reason) {
    return at(file, place, reason);
  }

  public static String unknownFieldReason(String name, boolean isSchemaFixed, Format format) {
    return "the field "
        + quote(name)
        + (isSchemaFixed
            ? " holds a value but is not in the schema, and unknown_fields is fail. Declare it, or"
            : " holds a value but is not in the schema, because inference never saw it. "
                + inferringMore(format)
                + " Or, to leave it out,")
        + " set unknown_fields=ignore.";
  }

  /** Says how to have inference see everything in files of that format. */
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

  /** A user's text in a message: in quotes, cut short, and on one line. */
  public static String quote(String text) {
    String shown =
        text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    var quoted = new StringBuilder("\"");
    shown
        .chars()
        .forEach(c -> quoted.append(Character.isISOControl(c) ? "\\x%02x".formatted(c) : (char) c));
    return quoted.append('"').toString();
  }

  private static EsqlfedException at(String file, RecordPosition place, String message) {
    return new EsqlfedException(file + ", " + place.describe() + ": " + message);
  }
}
