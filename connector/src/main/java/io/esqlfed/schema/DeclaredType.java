package io.esqlfed.schema;

import io.esqlfed.EsqlfedException;
import io.esqlfed.schema.Column.Constraint;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Holds a type of {@code mappings}, with a name that parses back to the same type. */
record DeclaredType(String name, DataType type, Constraint constraint) implements Serializable {
  /** Spark's type parser recurses, so its input is bounded first. */
  private static final int MAX_DEPTH = 100;

  private static final Pattern PLAIN_FIELD_NAME = Pattern.compile("[A-Za-z_]\\w*");

  /** Of two names for one type, the first is the one that is printed. */
  private static final List<DeclaredType> NAMED =
      List.of(
          plain("keyword", DataTypes.StringType),
          plain("string", DataTypes.StringType),
          plain("integer", DataTypes.IntegerType),
          plain("int", DataTypes.IntegerType),
          plain("long", DataTypes.LongType),
          new DeclaredType(
              "unsigned_long", DataTypes.createDecimalType(20, 0), Constraint.UNSIGNED_LONG),
          plain("double", DataTypes.DoubleType),
          plain("boolean", DataTypes.BooleanType),
          plain("bool", DataTypes.BooleanType),
          new DeclaredType("date", DataTypes.TimestampType, Constraint.DATE),
          new DeclaredType("datetime", DataTypes.TimestampType, Constraint.DATE),
          // This is listed so that its meaning does not depend on spark.sql.timestampType.
          plain("timestamp", DataTypes.TimestampType),
          new DeclaredType("date_nanos", DataTypes.TimestampType, Constraint.DATE_NANOS),
          new DeclaredType("ip", DataTypes.StringType, Constraint.IP),
          plain("local_date", DataTypes.DateType),
          plain("timestamp_ntz", DataTypes.TimestampNTZType));

  private static final Set<DataType> SCALARS =
      Set.of(
          DataTypes.StringType,
          DataTypes.BinaryType,
          DataTypes.BooleanType,
          DataTypes.ByteType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.FloatType,
          DataTypes.DoubleType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType);

  private static DeclaredType plain(String name, DataType type) {
    return new DeclaredType(name, type, Constraint.NONE);
  }

  static DeclaredType parse(String column, String name) {
    String trimmed = name.strip();
    for (DeclaredType named : NAMED) {
      if (named.name.equalsIgnoreCase(trimmed)) {
        return named;
      }
    }
    return plain(trimmed, normalize(column, sparkType(column, trimmed)));
  }

  static DeclaredType of(String column, DataType type, Constraint constraint) {
    DataType normal = normalize(column, type);
    return NAMED.stream()
        .filter(named -> named.type.equals(normal) && named.constraint == constraint)
        .findFirst()
        .orElseGet(() -> plain(sparkName(normal), normal));
  }

  boolean holdsDates() {
    DataType element = Widening.elementOrSelf(type);
    return element instanceof DateType
        || element instanceof TimestampType
        || element instanceof TimestampNTZType;
  }

  private static DataType sparkType(String column, String name) {
    if (depth(name) > MAX_DEPTH) {
      throw new EsqlfedException(
          "mappings: the type of column '%s' nests deeper than %s levels"
              .formatted(column, MAX_DEPTH));
    }
    DataType type;
    try {
      type = DataType.fromDDL(name);
    } catch (Exception e) { // Spark's parse error is checked, and Scala does not declare it.
      throw unknown(column, name);
    }
    // Spark also reads a column list, such as "a int", as a struct.
    if (type instanceof StructType && !name.matches("(?is)struct\\s*<.*")) {
      throw unknown(column, name);
    }
    return type;
  }

  private static int depth(String name) {
    int depth = 0;
    int deepest = 0;
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) == '<') {
        deepest = Math.max(deepest, ++depth);
      } else if (name.charAt(i) == '>') {
        depth--;
      }
    }
    return deepest;
  }

  private static EsqlfedException unknown(String column, String name) {
    return new EsqlfedException(
        ("mappings: column '%s' has the unknown type '%s'. Use keyword, integer, long,"
                + " unsigned_long, double, boolean, date, date_nanos, ip, local_date, or a Spark"
                + " type such as decimal(12,2)")
            .formatted(column, name));
  }

  /** Returns the type as readers fill it: any part may be null, except a NOT NULL field. */
  private static DataType normalize(String column, DataType type) {
    if (type instanceof ArrayType array) {
      return DataTypes.createArrayType(normalize(column, array.elementType()));
    }
    if (type instanceof MapType map) {
      return DataTypes.createMapType(
          normalize(column, map.keyType()), normalize(column, map.valueType()));
    }
    if (type instanceof StructType struct && struct.fields().length > 0) {
      List<StructField> fields = new ArrayList<>();
      for (StructField field : struct.fields()) {
        DataType inner = normalize(column, field.dataType());
        fields.add(DataTypes.createStructField(field.name(), inner, field.nullable()));
      }
      return DataTypes.createStructType(fields);
    }
    if (type instanceof DecimalType
        || type instanceof YearMonthIntervalType
        || type instanceof DayTimeIntervalType
        || SCALARS.contains(type)) {
      return type;
    }
    throw new EsqlfedException(
        ("mappings: column '%s' cannot be read as the type %s. Declare it as string, and cast it"
                + " in the query")
            .formatted(column, type.catalogString()));
  }

  /** Unlike Spark's own rendering, this quotes the field names that need it. */
  private static String sparkName(DataType type) {
    if (type instanceof ArrayType array) {
      return "array<" + sparkName(array.elementType()) + ">";
    }
    if (type instanceof MapType map) {
      return "map<" + sparkName(map.keyType()) + "," + sparkName(map.valueType()) + ">";
    }
    if (type instanceof StructType struct) {
      return Arrays.stream(struct.fields())
          .map(
              field ->
                  quoted(field.name())
                      + ":"
                      + sparkName(field.dataType())
                      + (field.nullable() ? "" : " not null"))
          .collect(Collectors.joining(",", "struct<", ">"));
    }
    return type.catalogString();
  }

  private static String quoted(String field) {
    return PLAIN_FIELD_NAME.matcher(field).matches() ? field : "`" + field.replace("`", "``") + "`";
  }
}
