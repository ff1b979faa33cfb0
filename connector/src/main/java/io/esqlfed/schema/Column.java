package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.time.EpochUnits;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Describes a column whose values come from files. Each field of a struct is a column of its own,
 * unless it is inside an array or a map. A {@link #isParent parent} holds the struct's own nulls.
 *
 * @param path is what queries call it
 * @param source is what files call it: a header cell, a dotted JSON or Parquet path, or a generated
 *     name such as {@code col2}. Columns share a source when a header holds that name twice.
 * @param otherSources are further names that files may have for it, in place of the source
 * @param format is a declared column's own date format, which overrides {@code datetime_format}
 * @param valueFormats says how its numbers or dates are written, by the delimiter of the files that
 *     showed it, or under {@link ValueFormat#ANY_DELIMITER}
 * @param nullable is false when it is declared NOT NULL
 * @param zone applies to its times that are written without one
 */
public record Column(
    ColumnPath path,
    ColumnPath source,
    List<ColumnPath> otherSources,
    DataType type,
    Origin origin,
    Constraint constraint,
    @Nullable String format,
    Map<Character, ValueFormat> valueFormats,
    boolean nullable,
    ColumnZone zone)
    implements Serializable {

  /** A parent column has this type, which no other column can have. */
  public static final StructType PARENT_TYPE = new StructType();

  /** Says who chose the type, which decides how much a value may differ from it. */
  public enum Origin {
    /** The column accepts only what inference would have allowed. */
    INFERRED,
    /** The column accepts any value that fits exactly. */
    DECLARED,
    /** The column is declared and filled from its folder. A file that also has it is an error. */
    PARTITION_KEY
  }

  /** Says what a declared type demands beyond its Spark type. */
  public enum Constraint {
    NONE,
    IP,
    UNSIGNED_LONG,
    /** In Elasticsearch's {@code date}, a number is milliseconds and text with no zone is UTC. */
    DATE,
    DATE_NANOS
  }

  public static Column inferred(ColumnPath path, ColumnPath source, InferredType found) {
    return plain(path, source, found.type(), Origin.INFERRED, found.valueFormats());
  }

  public static Column declared(String name, DataType type) {
    return plain(ColumnPath.of(name), ColumnPath.of(name), type, Origin.DECLARED, Map.of());
  }

  /** Returns the parent of a struct that only the dotted names of declared columns imply. */
  static Column impliedParent(ColumnPath path, ColumnPath source) {
    return plain(path, source, PARENT_TYPE, Origin.INFERRED, Map.of());
  }

  private static Column plain(
      ColumnPath path,
      ColumnPath source,
      DataType type,
      Origin origin,
      Map<Character, ValueFormat> valueFormats) {
    return new Column(
        path,
        source,
        List.of(),
        type,
        origin,
        Constraint.NONE,
        null,
        valueFormats,
        true,
        ColumnZone.UTC);
  }

  /** Returns the path as messages show it. */
  public String name() {
    return path.dotted();
  }

  /** Returns whether this stands for a struct whose fields are other columns. */
  public boolean isParent() {
    return type instanceof StructType struct && struct.size() == 0;
  }

  public boolean isScalar() {
    return !(type instanceof ArrayType || type instanceof MapType || type instanceof StructType);
  }

  /** Returns every name that files may have for the column. */
  public List<ColumnPath> sources() {
    return Stream.concat(Stream.of(source), otherSources.stream()).toList();
  }

  public boolean isRenamed() {
    return !source.dotted().equals(name());
  }

  public boolean isDeclared() {
    return origin != Origin.INFERRED;
  }

  /** Returns whether the column, or a field inside it, is declared NOT NULL. */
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

  private boolean isElasticsearchDate() {
    return constraint == Constraint.DATE || constraint == Constraint.DATE_NANOS;
  }

  public EpochUnits epochUnits() {
    return isElasticsearchDate() ? EpochUnits.MILLIS : EpochUnits.SECONDS_OR_MILLIS;
  }

  /** Returns how files with that delimiter write the column, if that is known. */
  public Optional<ValueFormat> valueFormat(char delimiter) {
    return Optional.ofNullable(
        valueFormats.getOrDefault(delimiter, valueFormats.get(ValueFormat.ANY_DELIMITER)));
  }

  /** Returns how a format that has no delimiter writes the column. */
  public ValueFormat valueFormat() {
    return valueFormat(ValueFormat.ANY_DELIMITER).orElse(ValueFormat.STANDARD);
  }

  public Column withOrigin(Origin other) {
    return new Column(
        path, source, otherSources, type, other, constraint, format, valueFormats, nullable, zone);
  }

  public Column withPath(ColumnPath other) {
    return new Column(
        other,
        source,
        otherSources,
        type,
        origin,
        constraint,
        format,
        valueFormats,
        nullable,
        zone);
  }

  /** Returns the parent that stands for this declared struct. */
  Column asParent() {
    return new Column(
        path,
        source,
        otherSources,
        PARENT_TYPE,
        origin,
        constraint,
        format,
        Map.of(),
        nullable,
        zone);
  }

  /** Returns a field of this declared struct as a column. */
  Column field(StructField field) {
    return new Column(
        path.child(field.name()),
        source.child(field.name()),
        otherSources.stream().map(other -> other.child(field.name())).toList(),
        field.dataType(),
        origin,
        constraint,
        format,
        valueFormats,
        field.nullable(),
        zone);
  }

  public Column withSource(ColumnPath other, Map<Character, ValueFormat> otherFormats) {
    return new Column(
        path, other, otherSources, type, origin, constraint, format, otherFormats, nullable, zone);
  }

  /**
   * Applies the dataset's time zone. Only a zone that the user set turns inferred times into
   * instants, and applies to Elasticsearch's date types.
   */
  public Column inZone(ColumnZone dataset) {
    DataType zoned = dataset.isExplicit() && !isDeclared() ? Widening.withInstants(type) : type;
    ColumnZone own = isElasticsearchDate() && !dataset.isExplicit() ? ColumnZone.UTC : dataset;
    return new Column(
        path, source, otherSources, zoned, origin, constraint, format, valueFormats, nullable, own);
  }
}
