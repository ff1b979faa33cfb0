package io.esqlfed.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.storage.StoredFile;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Lists the fields of the hidden column {@code _file}. */
public enum FileField {
  PATH,
  NAME,
  DIRECTORY,
  SIZE,
  MODIFIED;

  public static final String COLUMN = "_file";

  public static final StructType STRUCT =
      new StructType(
          Stream.of(values())
              .map(field -> DataTypes.createStructField(field.fieldName(), field.type(), true))
              .toArray(StructField[]::new));

  public static final ColumnPath PARENT = ColumnPath.of(COLUMN);

  private static final Map<ColumnPath, FileField> BY_PATH =
      Stream.of(values()).collect(Collectors.toMap(FileField::path, field -> field));

  /** Returns the field at a path such as {@code _file.name}, or null if there is none. */
  static @Nullable FileField at(ColumnPath path) {
    return BY_PATH.get(path);
  }

  public ColumnPath path() {
    return PARENT.child(fieldName());
  }

  /** Returns a file's values for a struct that has some or all of the fields. */
  public static List<Object> valuesOf(StoredFile file, StructType struct) {
    return Stream.of(struct.fieldNames())
        .map(name -> valueOf(name.toUpperCase(Locale.ROOT)).of(file))
        .toList();
  }

  Object of(StoredFile file) {
    return switch (this) {
      case PATH -> UTF8String.fromString(file.path());
      case NAME -> UTF8String.fromString(file.name());
      case DIRECTORY -> UTF8String.fromString(file.directory());
      case SIZE -> file.length();
      case MODIFIED -> Math.floorDiv(file.modifiedNanos(), 1000);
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

  private String fieldName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public DataType type() {
    return switch (this) {
      case PATH, NAME, DIRECTORY -> DataTypes.StringType;
      case SIZE -> DataTypes.LongType;
      case MODIFIED -> DataTypes.TimestampType;
    };
  }
}
