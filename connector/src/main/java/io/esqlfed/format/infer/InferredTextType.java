package io.esqlfed.format.infer;

import static java.util.Objects.requireNonNull;

import io.esqlfed.Warning;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.InferredType;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.schema.Widening;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Holds what text files showed about one column, array element or struct field.
 *
 * @param scalars holds the evidence for its scalars, by the delimiter of their files
 * @param elements describes the elements of its arrays, or is null if it had none
 * @param fields describes its objects, or is null if it had none that were not flattened
 * @param mapValues describes the values of its objects instead, if those are too wide for a struct
 */
public record InferredTextType(
    Map<Character, TypeEvidence> scalars,
    @Nullable InferredTextType elements,
    boolean hasFilledArray,
    @Nullable List<FileColumn> fields,
    @Nullable InferredTextType mapValues,
    NameMatching names)
    implements InferredType {

  /** This metadata key holds the original name of a struct field that was given a suffix. */
  private static final String SOURCE = "esqlfed.source";

  /** Returns the key that a field of an inferred struct has in the files. */
  public static String sourceOf(StructField field) {
    return field.metadata().contains(SOURCE) ? field.metadata().getString(SOURCE) : field.name();
  }

  /** An empty array does not count against a struct, as some writers use it for an empty object. */
  @Override
  public List<FileColumn> members() {
    return fields == null || !scalars.isEmpty() || hasFilledArray ? List.of() : fields;
  }

  @Override
  public boolean hasValue() {
    return !scalars.isEmpty()
        || hasFilledArray
        || mapValues != null
        || (fields != null && !fields.isEmpty());
  }

  @Override
  public DataType type() {
    return isArray() ? DataTypes.createArrayType(asElements().oneKindType()) : oneKindType();
  }

  @Override
  public InferredTextType merge(InferredType inferredType) {
    var other = (InferredTextType) inferredType;
    if ((mapValues != null && other.fields != null)
        || (fields != null && other.mapValues != null)) {
      return asMap().merge(other.asMap());
    }

    Map<Character, TypeEvidence> merged = new TreeMap<>(scalars);
    other.scalars.forEach(
        (delimiter, evidence) -> merged.merge(delimiter, evidence, TypeEvidence::merge));
    return new InferredTextType(
        merged,
        either(elements, other.elements, InferredTextType::merge),
        hasFilledArray || other.hasFilledArray,
        either(fields, other.fields, (known, more) -> mergeFields(known, more, names)),
        either(mapValues, other.mapValues, InferredTextType::merge),
        names);
  }

  /** Returns this type with the values of all its objects' fields as those of a map. */
  InferredTextType asMap() {
    if (fields == null) {
      return this;
    }
    var values = new InferredTextType(Map.of(), null, false, null, null, names);
    for (FileColumn field : fields) {
      values = values.merge(field.inferredType());
    }
    return new InferredTextType(scalars, elements, hasFilledArray, null, values, names);
  }

  @Override
  public Map<Character, ValueFormat> valueFormats() {
    Map<Character, ValueFormat> formats = new TreeMap<>();
    values()
        .forEach(
            (delimiter, evidence) ->
                evidence
                    .proved(delimiter)
                    .ifPresent(type -> formats.put(delimiter, type.valueFormat)));
    return formats;
  }

  @Override
  public List<Warning> warnings(String column) {
    Stream<Warning> staysText =
        values().entrySet().stream()
            .flatMap(entry -> entry.getValue().warning(entry.getKey(), column).stream());
    return Stream.concat(staysText, maps(column, type()).map(InferredTextType::readAsMap))
        .distinct()
        .toList();
  }

  private static Stream<String> maps(String name, DataType type) {
    if (type instanceof ArrayType array) {
      return maps(name, array.elementType());
    } else if (type instanceof MapType map) {
      return Stream.concat(
          Stream.of(name), maps(name + "." + WideObjects.ANY_KEY, map.valueType()));
    }
    return type instanceof StructType struct
        ? Stream.of(struct.fields())
            .flatMap(field -> maps(name + "." + field.name(), field.dataType()))
        : Stream.empty();
  }

  private static Warning readAsMap(String name) {
    return new Warning(
        "object_as_map",
        "`"
            + name
            + "` is read as a map, because as a struct it would take the schema past schema_max_fields.");
  }

  @Override
  public int weight() {
    int inFields = fields == null ? 0 : fields.stream().mapToInt(FileColumn::weight).sum();
    return 256
        + inFields
        + (elements == null ? 0 : elements.weight())
        + (mapValues == null ? 0 : mapValues.weight());
  }

  boolean isArray() {
    return elements != null && hasValue();
  }

  private Map<Character, TypeEvidence> values() {
    return isArray() ? asElements().scalars : scalars;
  }

  /** In a column that has arrays, any other value is an array of one element. */
  InferredTextType asElements() {
    return requireNonNull(elements)
        .merge(new InferredTextType(scalars, null, false, fields, mapValues, names));
  }

  /** Returns the values' type if all are scalars, all arrays or all objects, or else string. */
  private DataType oneKindType() {
    int kinds =
        (scalars.isEmpty() ? 0 : 1)
            + (elements == null ? 0 : 1)
            + (fields == null && mapValues == null ? 0 : 1);
    if (kinds != 1 || !hasValue()) {
      return DataTypes.StringType;
    } else if (elements != null) {
      return type();
    } else if (fields != null) {
      return structType(fields);
    } else if (mapValues != null) {
      return DataTypes.createMapType(DataTypes.StringType, mapValues.type());
    }
    return scalars.entrySet().stream()
        .map(entry -> entry.getValue().type(entry.getKey()))
        .reduce(Widening::widen)
        .orElseThrow();
  }

  private StructType structType(List<FileColumn> members) {
    List<String> distinct = names.distinct(members.stream().map(FileColumn::name).toList());
    var struct = new StructField[members.size()];
    for (int i = 0; i < struct.length; i++) {
      String source = members.get(i).name();
      Metadata metadata =
          source.equals(distinct.get(i))
              ? Metadata.empty()
              : new MetadataBuilder().putString(SOURCE, source).build();
      struct[i] =
          new StructField(distinct.get(i), members.get(i).inferredType().type(), true, metadata);
    }
    return new StructType(struct);
  }

  static List<FileColumn> mergeFields(
      List<FileColumn> known, List<FileColumn> more, NameMatching names) {
    List<FileColumn> merged = new ArrayList<>(known);
    int[] bound =
        names.bind(
            more.stream().map(FileColumn::name).toList(),
            known.stream().map(FileColumn::name).toList());
    for (int i = 0; i < bound.length; i++) {
      if (bound[i] == NameMatching.UNMATCHED) {
        merged.add(more.get(i));
      } else {
        FileColumn field = known.get(bound[i]);
        InferredType type = field.inferredType().merge(more.get(i).inferredType());
        merged.set(bound[i], new FileColumn(field.path(), type));
      }
    }
    return merged;
  }

  private static <T> @Nullable T either(
      @Nullable T one, @Nullable T other, BinaryOperator<T> both) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    return both.apply(one, other);
  }
}
