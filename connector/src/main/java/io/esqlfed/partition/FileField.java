package io.esqlfed.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.storage.StoredFile;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Lists the fields of the hidden columns {@code _file} and Spark's {@code _metadata}. */
public enum FileField {
  PATH,
  NAME,
  DIRECTORY,
  SIZE,
  MODIFIED,
  FILE_PATH,
  FILE_NAME,
  FILE_SIZE,
  FILE_MODIFICATION_TIME;

  public static final String OWN_COLUMN = "_file";
  public static final String SPARK_COLUMN = "_metadata";

  private static final Map<ColumnPath, FileField> BY_PATH =
      Stream.of(values()).collect(Collectors.toMap(FileField::path, field -> field));

  /** Returns the field at a path such as {@code _file.name}, or null if there is none. */
  static @Nullable FileField at(ColumnPath path) {
    return BY_PATH.get(path);
  }

  /** Returns the struct of the fields in one of the two columns. */
  public static StructType structOf(String column) {
    return DataTypes.createStructType(
        Stream.of(values())
            .filter(field -> field.path().isInside(ColumnPath.of(column)))
            .map(field -> DataTypes.createStructField(field.path().last(), field.type(), true))
            .toList());
  }

  public ColumnPath path() {
    return ColumnPath.of(
        name().startsWith("FILE_") ? SPARK_COLUMN : OWN_COLUMN, name().toLowerCase(Locale.ROOT));
  }

  /** Spark's fields hold what its own readers give: an encoded URI, and whole milliseconds. */
  public Object of(StoredFile file) {
    return switch (this) {
      case PATH -> UTF8String.fromString(file.path());
      case NAME -> UTF8String.fromString(file.name());
      case DIRECTORY -> UTF8String.fromString(file.directory());
      case SIZE, FILE_SIZE -> file.length();
      case MODIFIED -> Math.floorDiv(file.modifiedNanos(), 1000);
      case FILE_PATH -> UTF8String.fromString(file.uri().replaceFirst("^(\\w+:)///", "$1/"));
      case FILE_NAME -> UTF8String.fromString(StringUtils.substringAfterLast(file.uri(), "/"));
      case FILE_MODIFICATION_TIME -> Math.floorDiv(file.modifiedNanos(), 1_000_000) * 1000;
    };
  }

  boolean followsFolder() {
    return this == PATH || this == DIRECTORY;
  }

  /** Returns this field's range over the files under a folder, whose path ends in a slash. */
  ValueRange under(String folder) {
    if (!followsFolder()) {
      return ValueRange.UNKNOWN;
    }
    byte[] path = folder.getBytes(UTF_8);
    byte[] aboveAll = Arrays.copyOf(path, path.length + 1);
    aboveAll[path.length] = (byte) 0xFF; // UTF-8 has no such byte.
    UTF8String least = UTF8String.fromBytes(path, 0, path.length - (this == DIRECTORY ? 1 : 0));
    return new ValueRange(least, UTF8String.fromBytes(aboveAll), true, false);
  }

  public DataType type() {
    return switch (this) {
      case PATH, NAME, DIRECTORY, FILE_PATH, FILE_NAME -> DataTypes.StringType;
      case SIZE, FILE_SIZE -> DataTypes.LongType;
      case MODIFIED, FILE_MODIFICATION_TIME -> DataTypes.TimestampType;
    };
  }
}
