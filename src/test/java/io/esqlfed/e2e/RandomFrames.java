package io.esqlfed.e2e;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Makes random schemas, and rows for them with many nulls and awkward values. */
record RandomFrames(Random random, boolean hasBinary) {
  private static final List<DataType> SCALARS =
      List.of(
          DataTypes.BooleanType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.FloatType,
          DataTypes.DoubleType,
          DataTypes.createDecimalType(9, 2),
          DataTypes.createDecimalType(30, 6),
          DataTypes.StringType,
          DataTypes.StringType,
          DataTypes.BinaryType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType);
  private static final List<String> NAMES = List.of("a", "b", "Größe", "a.b", "two words", "x_1");
  private static final List<String> PIECES =
      List.of(
          "a", "b c", ",", ";", "\t", "\"", "\"\"", "\\", "\n", "é😀", "#", "{", " ", "null",
          "007");
  private static final List<Double> DOUBLES =
      List.of(0.0, 1e-300, 1e21, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

  StructType struct(int depth) {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    return DataTypes.createStructType(
        names.stream()
            .limit(2 + random.nextInt(4))
            .map(name -> DataTypes.createStructField(name, type(depth), true))
            .toList());
  }

  private DataType type(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(6)) {
      case 0, 1 -> struct(depth - 1);
      case 2 -> DataTypes.createArrayType(type(depth - 1));
      case 3 -> DataTypes.createMapType(DataTypes.StringType, type(depth - 1));
      default ->
          pick(
              SCALARS.stream()
                  .filter(scalar -> hasBinary || !(scalar instanceof BinaryType))
                  .toList());
    };
  }

  Row row(StructType struct) {
    return RowFactory.create(
        Stream.of(struct.fields()).map(field -> value(field.dataType())).toArray());
  }

  private Object value(DataType type) {
    if (random.nextInt(4) == 0) {
      return null;
    } else if (type instanceof StructType struct) {
      return row(struct);
    } else if (type instanceof ArrayType array) {
      return Stream.generate(() -> value(array.elementType())).limit(random.nextInt(3)).toArray();
    } else if (type instanceof MapType map) {
      Map<String, Object> entries = new LinkedHashMap<>();
      NAMES.stream()
          .limit(random.nextInt(3))
          .forEach(key -> entries.put(key, value(map.valueType())));
      return entries;
    } else if (type instanceof DecimalType decimal) {
      return new BigDecimal(new BigInteger(3 * decimal.precision(), random), decimal.scale());
    }
    Instant time = Instant.ofEpochMilli(random.nextLong(-1_000_000_000_000L, 4_000_000_000_000L));
    return switch (type.typeName()) {
      case "binary" -> BigInteger.valueOf(random.nextLong()).toByteArray();
      case "boolean" -> random.nextBoolean();
      case "short" -> (short) random.nextInt();
      case "integer" -> random.nextInt();
      case "long" -> random.nextLong();
      case "float" -> (float) random.nextGaussian();
      case "double" -> random.nextInt(3) == 0 ? pick(DOUBLES) : random.nextGaussian();
      case "date" -> LocalDate.ofInstant(time, ZoneOffset.UTC);
      case "timestamp" -> time;
      case "timestamp_ntz" -> LocalDateTime.ofInstant(time, ZoneOffset.UTC);
      default ->
          Stream.generate(() -> pick(PIECES))
              .limit(random.nextInt(4))
              .collect(Collectors.joining());
    };
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
