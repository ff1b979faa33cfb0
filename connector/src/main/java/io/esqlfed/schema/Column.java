package io.esqlfed.schema;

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
 * @param spellings how its numbers or dates are written, by the delimiter of the files that proved
 *     it, or under {@link Spelling#ANY_DELIMITER}
 * @param nullable false when it is declared NOT NULL
 * @param zone the zone of its times that are written with none
 */
public record Column(
    String name,
    String source,
    DataType type,
    Origin origin,
    Constraint constraint,
    @Nullable String format,
    Map<Character, Spelling> spellings,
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

  /** A column that may be null, and whose times are in UTC. */
  public Column(
      String name,
      String source,
      DataType type,
      Origin origin,
      Constraint constraint,
      @Nullable String format,
      Map<Character, Spelling> spellings) {
    this(name, source, type, origin, constraint, format, spellings, true, ColumnZone.UTC);
  }

  public static Column inferred(String name, String source, Finding finding) {
    return new Column(
        name, source, finding.type(), Origin.INFERRED, Constraint.NONE, null, finding.spellings());
  }

  public static Column declared(String name, DataType type) {
    return new Column(name, name, type, Origin.DECLARED, Constraint.NONE, null, Map.of());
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

  /** How files with that delimiter write it, if that is known. */
  public Optional<Spelling> spelling(char delimiter) {
    return Optional.ofNullable(
        spellings.getOrDefault(delimiter, spellings.get(Spelling.ANY_DELIMITER)));
  }

  /** The same for a format that has no delimiter. */
  public Spelling spelling() {
    return spelling(Spelling.ANY_DELIMITER).orElse(Spelling.STANDARD);
  }

  public Column withOrigin(Origin other) {
    return new Column(name, source, type, other, constraint, format, spellings, nullable, zone);
  }

  Column withSource(String other, Map<Character, Spelling> otherSpellings) {
    return new Column(
        name, other, type, origin, constraint, format, otherSpellings, nullable, zone);
  }

  /**
   * The column in a dataset whose zone is that one. A zone that the user set makes inferred times
   * instants, and is the only one that Elasticsearch's types follow.
   */
  public Column inZone(ColumnZone dataset) {
    DataType zoned = dataset.isExplicit() && !isDeclared() ? Widening.withInstants(type) : type;
    ColumnZone own = isElasticsearchDate() && !dataset.isExplicit() ? ColumnZone.UTC : dataset;
    return new Column(name, source, zoned, origin, constraint, format, spellings, nullable, own);
  }
}
