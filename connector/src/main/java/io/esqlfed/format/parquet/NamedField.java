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
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Pairs a field that forms a column with its dotted path. */
record NamedField(ColumnPath path, ParquetField field) {
  String name() {
    return path.dotted();
  }

  /**
   * Returns the fields that may fill columns. If structs nest, those are all fields outside lists
   * and maps, each struct before its own. Otherwise structs are flattened, unless a declared column
   * reads one whole.
   */
  static List<NamedField> of(
      List<ParquetField> fields, List<Column> columns, NameMatching names, boolean nests)
      throws IOException {
    Function<ColumnPath, String> spelling = nests ? ColumnPath::quoted : ColumnPath::dotted;
    Map<String, Long> declared =
        columns.stream()
            .filter(Column::isDeclared)
            .collect(
                Collectors.groupingBy(
                    column -> names.key(spelling.apply(column.source())), Collectors.counting()));
    List<NamedField> flat = new ArrayList<>();
    flatten(
        fields,
        ColumnPath.of(),
        false,
        name -> nests || declared.containsKey(names.key(name)),
        flat);
    Map<String, Long> seen = new HashMap<>();
    for (int i = 0; i < flat.size() && !declared.isEmpty(); i++) {
      String name = spelling.apply(flat.get(i).path());
      if (seen.merge(name, 1L, Long::sum)
          > declared.getOrDefault(names.key(name), Long.MAX_VALUE)) {
        throw new UnsupportedFeature(
            "two of its fields are named " + name + ", so the declared column could be either");
      }
    }
    return flat;
  }

  /** Returns the fields nested in this one that a column of the given type leaves out. */
  List<NamedField> unmatchedFields(DataType type, NameMatching names) {
    List<ParquetField> children = field.children();
    if (type instanceof ArrayType array) {
      ParquetField element = field instanceof ParquetField.Repeated ? children.get(0) : field;
      return new NamedField(path, element).unmatchedFields(array.elementType(), names);
    } else if (type instanceof MapType map && field instanceof ParquetField.Repeated) {
      return new NamedField(path, children.get(children.size() - 1))
          .unmatchedFields(map.valueType(), names);
    }
    if (!(type instanceof StructType struct && field instanceof ParquetField.Struct)) {
      return List.of();
    }
    int[] positions = names.bind(field.childNames(), List.of(struct.fieldNames()));
    List<NamedField> unmatched = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      var child = new NamedField(path.child(children.get(i).name()), children.get(i));
      if (positions[i] == NameMatching.UNMATCHED) {
        unmatched.add(child);
      } else {
        unmatched.addAll(child.unmatchedFields(struct.fields()[positions[i]].dataType(), names));
      }
    }
    return unmatched;
  }

  private static void flatten(
      List<ParquetField> fields,
      ColumnPath parent,
      boolean isInKept,
      Predicate<ColumnPath> isKept,
      List<NamedField> flat) {
    for (ParquetField field : fields) {
      ColumnPath name = parent.child(field.name());
      boolean kept = isKept.test(name);
      if (kept || !(isInKept || field instanceof ParquetField.Struct)) {
        flat.add(new NamedField(name, field));
      }
      if (field instanceof ParquetField.Struct) {
        flatten(field.children(), name, isInKept || kept, isKept, flat);
      }
    }
  }
}
