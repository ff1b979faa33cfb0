package io.esqlfed.format.parquet;

import io.esqlfed.ColumnPath;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.UnsupportedFeature;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** A field that is a column, under its dotted path. */
record NamedField(ColumnPath path, ParquetField field) {
  String name() {
    return path.dotted();
  }

  /** A file's columns: structs flatten, except one that a declared column takes whole. */
  static List<NamedField> flatten(
      List<ParquetField> fields, List<Column> columns, NameMatching names) throws IOException {
    Map<String, Long> declared =
        columns.stream()
            .filter(Column::isDeclared)
            .collect(
                Collectors.groupingBy(column -> names.key(column.source()), Collectors.counting()));
    List<NamedField> flat = new ArrayList<>();
    flatten(fields, ColumnPath.of(), false, name -> declared.containsKey(names.key(name)), flat);
    Map<String, Long> seen = new HashMap<>();
    for (NamedField column : flat) {
      if (seen.merge(column.name(), 1L, Long::sum)
          > declared.getOrDefault(names.key(column.name()), Long.MAX_VALUE)) {
        throw new UnsupportedFeature(
            "two of its fields are named "
                + column.name()
                + ", so the declared column could be either");
      }
    }
    return flat;
  }

  /** The fields inside this one that a column of that type has no place for. */
  Stream<NamedField> outside(DataType type, NameMatching names) {
    List<ParquetField> children = field.children();
    if (type instanceof ArrayType array) {
      ParquetField element = field instanceof ParquetField.Repeated ? children.get(0) : field;
      return new NamedField(path, element).outside(array.elementType(), names);
    } else if (type instanceof MapType map && field instanceof ParquetField.Repeated) {
      return new NamedField(path, children.get(children.size() - 1))
          .outside(map.valueType(), names);
    } else if (!(type instanceof StructType struct && field instanceof ParquetField.Struct)) {
      return Stream.empty();
    } else {
      int[] places =
          names.bind(
              children.stream().map(ParquetField::name).toList(), List.of(struct.fieldNames()));
      return IntStream.range(0, places.length)
          .boxed()
          .flatMap(
              i -> {
                var child = new NamedField(path.child(children.get(i).name()), children.get(i));
                return places[i] == NameMatching.UNMATCHED
                    ? Stream.of(child)
                    : child.outside(struct.fields()[places[i]].dataType(), names);
              });
    }
  }

  private static void flatten(
      List<ParquetField> fields,
      ColumnPath parent,
      boolean isTaken,
      Predicate<ColumnPath> isDeclared,
      List<NamedField> flat) {
    for (ParquetField field : fields) {
      ColumnPath name = parent.child(field.name());
      boolean declared = isDeclared.test(name);
      if (declared || !(isTaken || field instanceof ParquetField.Struct)) {
        flat.add(new NamedField(name, field));
      }
      if (field instanceof ParquetField.Struct) {
        flatten(field.children(), name, isTaken || declared, isDeclared, flat);
      }
    }
  }
}
