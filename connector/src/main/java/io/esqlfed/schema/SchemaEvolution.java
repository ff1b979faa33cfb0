package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Extends a schema that was resolved earlier by what other files show. It never changes a type,
 * except to add fields.
 *
 * @param equatesDottedNames is true if the name {@code a.b} and the field {@code b} of {@code a}
 *     are one column
 * @param awaitsValues is true if a field that holds no value yet is left for later, when its type
 *     is known
 */
public record SchemaEvolution(
    DatasetSchema earlier,
    NameMatching names,
    boolean nests,
    boolean equatesDottedNames,
    boolean awaitsValues) {
  /** Returns the earlier keys, and then those of the others that are wanted. */
  public KeyTypes keys(KeyTypes found, Predicate<String> isWanted) {
    Map<String, KeyType> keys = new LinkedHashMap<>(earlier.keys().byKey());
    found
        .byKey()
        .forEach(
            (key, type) -> {
              if (earlierKey(key).isEmpty() && isWanted.test(key)) {
                keys.put(key, type);
              }
            });
    return new KeyTypes(keys, 0, earlier.keys().isHiveStyle() || found.isHiveStyle());
  }

  /**
   * Returns the earlier columns as if the files had shown them, and then the new ones.
   *
   * @param declared holds today's declarations, whose partition keys are not columns of the files
   * @param isReserved says which top-level names no new column may have
   */
  public List<MergedColumn> columns(
      List<MergedColumn> found, List<Column> declared, Predicate<String> isReserved) {
    Set<ColumnPath> keys =
        declared.stream()
            .filter(column -> column.origin() == Column.Origin.PARTITION_KEY)
            .map(Column::path)
            .collect(Collectors.toSet());
    List<Column> known =
        earlier.columns().stream().filter(column -> !keys.contains(column.path())).toList();
    List<MergedColumn> columns =
        new ArrayList<>(
            known.stream()
                .map(column -> kept(column, column.type(), column.valueFormats()))
                .toList());
    int[] bound =
        names.bindPaths(
            found.stream().map(MergedColumn::source).toList(),
            known.stream().map(Column::source).toList(),
            column -> equatesDottedNames);
    Set<String> leaves =
        known.stream()
            .filter(column -> nests && !column.isParent())
            .map(column -> names.key(column.source().quoted()))
            .collect(Collectors.toSet());
    for (int i = 0; i < bound.length; i++) {
      MergedColumn column = found.get(i);
      ColumnPath source = column.source();
      if (bound[i] != NameMatching.UNMATCHED) {
        columns.set(bound[i], extended(known.get(bound[i]), column, found));
      } else if ((column.inferredType().hasValue() || !awaitsValues)
          && !isReserved.test(source.segments().get(0))
          && source.ancestors().stream()
              .noneMatch(above -> leaves.contains(names.key(above.quoted())))) {
        // A column that is named like a key takes over that name, so it must keep its type.
        columns.add(
            earlierKey(source.dotted())
                .map(key -> fixed(source, new FixedType(key.dataType(), Map.of(), null)))
                .orElse(column));
      }
    }
    return columns;
  }

  /** Returns whether the files show a map where the earlier schema has a struct. */
  public boolean hasMapForStruct(List<MergedColumn> found) {
    Set<String> structs =
        structs().stream().map(struct -> names.key(struct.source())).collect(Collectors.toSet());
    return found.stream()
        .anyMatch(
            column ->
                column.inferredType().type() instanceof MapType
                    && structs.contains(names.key(column.source())));
  }

  public List<Column> structs() {
    return earlier.columns().stream().filter(Column::isParent).toList();
  }

  private Optional<KeyType> earlierKey(String name) {
    return earlier.keys().byKey().entrySet().stream()
        .filter(key -> names.key(key.getKey()).equals(names.key(name)))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private MergedColumn extended(Column known, MergedColumn column, List<MergedColumn> all) {
    InferredType found = column.inferredType();
    Map<Character, ValueFormat> formats =
        new HashMap<>(found.type().equals(known.type()) ? found.valueFormats() : Map.of());
    formats.putAll(known.valueFormats());
    return kept(
        known,
        known.isParent() ? known.type() : withNewFields(known.type(), wholeType(column, all)),
        formats);
  }

  /** Puts a struct together again, since an array column takes a lone object as its one element. */
  private static DataType wholeType(MergedColumn column, List<MergedColumn> all) {
    DataType type = column.inferredType().type();
    return !type.equals(Column.PARENT_TYPE)
        ? type
        : DataTypes.createStructType(
            all.stream()
                .filter(field -> field.source().parent().equals(column.source()))
                .map(
                    field ->
                        DataTypes.createStructField(
                            field.source().last(), wholeType(field, all), true))
                .toList());
  }

  /** Adds the fields that only the other type has to the structs inside arrays and maps. */
  private DataType withNewFields(DataType type, DataType other) {
    if (type instanceof ArrayType array) {
      return DataTypes.createArrayType(
          withNewFields(
              array.elementType(), other instanceof ArrayType more ? more.elementType() : other));
    } else if (type instanceof MapType map && other instanceof MapType more) {
      return DataTypes.createMapType(
          map.keyType(), withNewFields(map.valueType(), more.valueType()));
    } else if (type instanceof StructType struct && other instanceof StructType more) {
      List<StructField> fields = new ArrayList<>(List.of(struct.fields()));
      int[] bound = names.bind(List.of(more.fieldNames()), List.of(struct.fieldNames()));
      for (int i = 0; i < bound.length; i++) {
        if (bound[i] == NameMatching.UNMATCHED) {
          fields.add(more.fields()[i]);
        } else {
          StructField field = fields.get(bound[i]);
          fields.set(
              bound[i],
              new StructField(
                  field.name(),
                  withNewFields(field.dataType(), more.fields()[i].dataType()),
                  field.nullable(),
                  field.metadata()));
        }
      }
      return DataTypes.createStructType(fields);
    }
    return type;
  }

  /** A column keeps its suffix, so that a later field of that very name takes another. */
  private MergedColumn kept(Column known, DataType type, Map<Character, ValueFormat> formats) {
    String name = known.path().last();
    boolean hasSuffix =
        !known.isDeclared()
            && name.startsWith((nests ? known.source().last() : known.source().dotted()) + "_");
    return fixed(known.source(), new FixedType(type, formats, hasSuffix ? name : null));
  }

  private static MergedColumn fixed(ColumnPath source, FixedType type) {
    return new MergedColumn(
        source,
        type,
        List.of(new MergedColumn.FileType(type.type(), true, 0, "schema_location")),
        0,
        null);
  }

  private record FixedType(
      DataType type, Map<Character, ValueFormat> valueFormats, @Nullable String name)
      implements InferredType {
    @Override
    public Optional<String> suffixedName() {
      return Optional.ofNullable(name);
    }

    @Override
    public boolean hasValue() {
      return true;
    }

    @Override
    public InferredType merge(InferredType other) {
      return this;
    }
  }
}
