package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.time.EpochUnits;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A column that files fill.
 *
 * @param name what queries call it
 * @param source what files call it: a header cell, a dotted JSON or Parquet path, or a generated
 *     name such as {@code col2}. Columns share a source when a header holds that name twice.
 * @param format a declared column's own date format, which outranks {@code datetime_format}
 * @param valueFormats how its numbers or dates are written, by the delimiter of the files that
 *     proved it, or under {@link ValueFormat#ANY_DELIMITER}
 * @param nullable false when it is declared NOT NULL
 * @param zone the zone of its times that are written with none
 */
public record Column(
    String name,
    ColumnPath source,
    DataType type,
    Origin origin,
    Constraint constraint,
    @Nullable String format,
    Map<Character, ValueFormat> valueFormats,
    boolean nullable,
    ColumnZone zone)
    implements Serializable {

  /** Who chose the type, which decides how much a value may differ from it. */
  public enum Origin {
    /** Takes only what inference would have allowed. */
    INFERRED,
    /** Takes whatever fits exactly. */
    DECLARED,
    /** Declared as a partition key: its folder fills it, and a file that has it too is an error. */
    PARTITION_KEY
  }

  /** What a declared type demands beyond its Spark type. */
  public enum Constraint {
    NONE,
    IP,
    UNSIGNED_LONG,
    /** Elasticsearch's {@code date}: a number is milliseconds, and text with no zone is UTC. */
    DATE,
    DATE_NANOS
  }

  public static Column inferred(String name, ColumnPath source, InferredType found) {
    return new Column(
        name,
        source,
        found.type(),
        Origin.INFERRED,
        Constraint.NONE,
        null,
        found.valueFormats(),
        true,
        ColumnZone.UTC);
  }

  public static Column declared(String name, DataType type) {
    return new Column(
        name,
        ColumnPath.of(name),
        type,
        Origin.DECLARED,
        Constraint.NONE,
        null,
        Map.of(),
        true,
        ColumnZone.UTC);
  }

  /** Returns the path by which filters refer to it. */
  public ColumnPath path() {
    return ColumnPath.of(name);
  }

  public boolean isScalar() {
    return !(type instanceof ArrayType || type instanceof MapType || type instanceof StructType);
  }

  public boolean isRenamed() {
    return !source.dotted().equals(name);
  }

  public boolean isDeclared() {
    return origin != Origin.INFERRED;
  }

  /** Whether it, or a field inside it, is declared NOT NULL. */
  public boolean refusesNulls() {
    return !nullable || refusesNulls(type);
  }

  private static boolean refusesNulls(DataType type) {
    if (type instanceof ArrayType array) {
      return refusesNulls(array.elementType());
    } else if (type instanceof MapType map) {
      return refusesNulls(map.keyType()) || refusesNulls(map.valueType());
    }
    return type instanceof StructType struct
        && Stream.of(struct.fields())
            .anyMatch(field -> !field.nullable() || refusesNulls(field.dataType()));
  }

  /** Whether it has one of Elasticsearch's date types, and not Spark's {@code timestamp}. */
  public boolean isElasticsearchDate() {
    return constraint == Constraint.DATE || constraint == Constraint.DATE_NANOS;
  }

  public EpochUnits epochUnits() {
    return isElasticsearchDate() ? EpochUnits.MILLIS : EpochUnits.SECONDS_OR_MILLIS;
  }

  /** How files with that delimiter write it, if that is known. */
  public Optional<ValueFormat> valueFormat(char delimiter) {
    return Optional.ofNullable(
        valueFormats.getOrDefault(delimiter, valueFormats.get(ValueFormat.ANY_DELIMITER)));
  }

  /** The same for a format that has no delimiter. */
  public ValueFormat valueFormat() {
    return valueFormat(ValueFormat.ANY_DELIMITER).orElse(ValueFormat.STANDARD);
  }

  public Column withOrigin(Origin other) {
    return new Column(name, source, type, other, constraint, format, valueFormats, nullable, zone);
  }

  Column withSource(ColumnPath other, Map<Character, ValueFormat> otherFormats) {
    return new Column(name, other, type, origin, constraint, format, otherFormats, nullable, zone);
  }

  /**
   * The column in a dataset whose zone is that one. A zone that the user set makes inferred times
   * instants, and is the only one that Elasticsearch's types follow.
   */
  public Column inZone(ColumnZone dataset) {
    DataType zoned = dataset.isExplicit() && !isDeclared() ? Widening.withInstants(type) : type;
    ColumnZone own = isElasticsearchDate() && !dataset.isExplicit() ? ColumnZone.UTC : dataset;
    return new Column(name, source, zoned, origin, constraint, format, valueFormats, nullable, own);
  }
}
