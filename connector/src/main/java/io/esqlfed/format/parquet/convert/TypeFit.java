package io.esqlfed.format.parquet.convert;

import io.esqlfed.schema.Column;
import io.esqlfed.schema.FieldAlignment;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.Widening;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Decides whether a file's type can be read as a column's type at all, whatever its values. */
public final class TypeFit {
  private TypeFit() {}

  /**
   * An inferred column accepts the types that would have widened to its own, and perhaps more
   * fields.
   */
  public static boolean fits(
      DataType fileType, Column column, NameMatching names, boolean ignoresOtherFields) {
    if (column.isParent()) {
      return fileType instanceof StructType || fileType instanceof NullType;
    } else if (!column.isDeclared()) {
      return Widening.widen(
              column.type(),
              FieldAlignment.align(fileType, column.type(), names, ignoresOtherFields))
          .equals(column.type());
    } else if (column.constraint() == Column.Constraint.IP
        && !(column.type() instanceof ArrayType)) {
      return TypeKind.of(fileType).isBytes() || fileType instanceof NullType;
    }
    return converts(fileType, column.type(), names);
  }

  private static boolean converts(DataType from, DataType to, NameMatching names) {
    if (from instanceof NullType || to instanceof StringType) {
      return true;
    } else if (to instanceof ArrayType array) {
      return converts(
          from instanceof ArrayType list ? list.elementType() : from, array.elementType(), names);
    } else if (to instanceof MapType map) {
      return from instanceof MapType source
          && converts(source.keyType(), map.keyType(), names)
          && converts(source.valueType(), map.valueType(), names);
    } else if (to instanceof StructType struct) {
      return from instanceof StructType source && fieldsConvert(source, struct, names);
    }
    TypeKind source = TypeKind.of(from);
    TypeKind target = TypeKind.of(to);
    if (target == TypeKind.INTERVAL) {
      return Widening.widen(from, to).equals(to);
    }
    return source == target
        || source.isBytes()
        || (source.isNumber() && (target.isNumber() || target.isTime()))
        || (source.isTime() && target.isTime())
        || (from instanceof DayTimeIntervalType && to instanceof LongType)
        // This works only for nanoseconds, which the Spark type does not show.
        || (source == TypeKind.TIMESTAMP && to instanceof LongType);
  }

  private static boolean fieldsConvert(StructType from, StructType to, NameMatching names) {
    int[] bound = names.bind(List.of(from.fieldNames()), List.of(to.fieldNames()));
    return IntStream.range(0, bound.length)
        .filter(i -> bound[i] != NameMatching.UNMATCHED)
        .allMatch(
            i -> converts(from.fields()[i].dataType(), to.fields()[bound[i]].dataType(), names));
  }
}
