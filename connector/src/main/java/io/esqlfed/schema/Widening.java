package io.esqlfed.schema;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/** Finds one type that holds the values of two others. */
public final class Widening {
  /** Each holds every value of those before it. */
  private static final List<DataType> INTEGERS =
      List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType);

  /** These count the decimal digits of the largest value of each of {@link #INTEGERS}. */
  private static final List<Integer> INTEGER_DIGITS = List.of(3, 5, 10, 19);

  private static final List<DataType> TIMES =
      List.of(DataTypes.DateType, DataTypes.TimestampNTZType, DataTypes.TimestampType);

  private Widening() {}

  /**
   * Returns the narrowest type for the values of both, which is STRING when they have nothing else
   * in common. Arrays, maps and structs widen part by part.
   */
  public static DataType widen(DataType left, DataType right) {
    if (left.equals(right) || right instanceof NullType) {
      return left;
    } else if (left instanceof NullType) {
      return right;
    } else if (left instanceof ArrayType || right instanceof ArrayType) {
      return DataTypes.createArrayType(widen(elementOrSelf(left), elementOrSelf(right)));
    } else if (left instanceof MapType first && right instanceof MapType second) {
      return DataTypes.createMapType(
          widen(first.keyType(), second.keyType()), widen(first.valueType(), second.valueType()));
    } else if (left instanceof StructType first && right instanceof StructType second) {
      return widenStructs(first, second);
    } else if (TIMES.contains(left) && TIMES.contains(right)) {
      return later(TIMES, left, right);
    } else if (left instanceof YearMonthIntervalType && right instanceof YearMonthIntervalType) {
      return DataTypes.createYearMonthIntervalType();
    } else if (left instanceof DayTimeIntervalType first
        && right instanceof DayTimeIntervalType second) {
      return DataTypes.createDayTimeIntervalType(
          (byte) Math.min(first.startField(), second.startField()),
          (byte) Math.max(first.endField(), second.endField()));
    }
    return widenNumbers(left, right);
  }

  /** Returns whether any part of a value of that type becomes text when read as the wider type. */
  static boolean becomesText(DataType type, DataType wider) {
    if (wider instanceof ArrayType array) {
      return becomesText(elementOrSelf(type), array.elementType());
    } else if (type instanceof MapType map && wider instanceof MapType widerMap) {
      return becomesText(map.keyType(), widerMap.keyType())
          || becomesText(map.valueType(), widerMap.valueType());
    } else if (type instanceof StructType struct && wider instanceof StructType widerStruct) {
      Map<String, DataType> widerFields = fieldTypes(widerStruct);
      return Arrays.stream(struct.fields())
          .anyMatch(
              f -> becomesText(f.dataType(), widerFields.getOrDefault(f.name(), f.dataType())));
    }
    return wider instanceof StringType && !(type instanceof StringType || type instanceof NullType);
  }

  /** Replaces TIMESTAMP_NTZ with TIMESTAMP, at any depth. */
  static DataType withInstants(DataType type) {
    if (type instanceof ArrayType array) {
      return DataTypes.createArrayType(withInstants(array.elementType()));
    } else if (type instanceof MapType map) {
      return DataTypes.createMapType(withInstants(map.keyType()), withInstants(map.valueType()));
    } else if (type instanceof StructType struct) {
      return DataTypes.createStructType(
          Arrays.stream(struct.fields())
              .map(f -> new StructField(f.name(), withInstants(f.dataType()), true, f.metadata()))
              .toList());
    }
    return type.equals(DataTypes.TimestampNTZType) ? DataTypes.TimestampType : type;
  }

  private static DataType widenNumbers(DataType left, DataType right) {
    if (INTEGERS.contains(left) && INTEGERS.contains(right)) {
      return later(INTEGERS, left, right);
    } else if (widensToDouble(left) && widensToDouble(right)) {
      return DataTypes.DoubleType;
    }
    DecimalType first = asDecimal(left);
    DecimalType second = asDecimal(right);
    if (first == null || second == null) {
      return DataTypes.StringType;
    }
    int scale = Math.max(first.scale(), second.scale());
    int precision =
        scale + Math.max(first.precision() - first.scale(), second.precision() - second.scale());
    return precision <= DecimalType.MAX_PRECISION()
        ? DataTypes.createDecimalType(precision, scale)
        : DataTypes.StringType;
  }

  private static StructType widenStructs(StructType left, StructType right) {
    Map<String, DataType> fields = fieldTypes(left);
    fieldTypes(right).forEach((name, type) -> fields.merge(name, type, Widening::widen));
    return DataTypes.createStructType(
        fields.entrySet().stream()
            .map(field -> DataTypes.createStructField(field.getKey(), field.getValue(), true))
            .toList());
  }

  private static Map<String, DataType> fieldTypes(StructType struct) {
    Map<String, DataType> types = new LinkedHashMap<>();
    for (StructField field : struct.fields()) {
      types.put(field.name(), field.dataType());
    }
    return types;
  }

  private static boolean widensToDouble(DataType type) {
    return type instanceof FloatType || type instanceof DoubleType || INTEGERS.contains(type);
  }

  private static @Nullable DecimalType asDecimal(DataType type) {
    if (INTEGERS.contains(type)) {
      return DataTypes.createDecimalType(INTEGER_DIGITS.get(INTEGERS.indexOf(type)), 0);
    }
    return type instanceof DecimalType decimal ? decimal : null;
  }

  static DataType elementOrSelf(DataType type) {
    return type instanceof ArrayType array ? array.elementType() : type;
  }

  private static DataType later(List<DataType> order, DataType left, DataType right) {
    return order.indexOf(left) > order.indexOf(right) ? left : right;
  }
}
