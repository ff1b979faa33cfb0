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
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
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
 */
public record InferredTextType(
    Map<Character, TypeEvidence> scalars,
    @Nullable InferredTextType elements,
    boolean hasFilledArray,
    @Nullable List<FileColumn> fields,
    NameMatching names)
    implements InferredType {

  /** This metadata key holds the original name of a struct field that was given a suffix. */
  public static final String SOURCE = "esqlfed.source";

  @Override
  public boolean hasValue() {
    return !scalars.isEmpty() || hasFilledArray || (fields != null && !fields.isEmpty());
  }

  @Override
  public DataType type() {
    return isArray() ? DataTypes.createArrayType(asElements().oneKindType()) : oneKindType();
  }

  @Override
  public InferredTextType merge(InferredType inferredType) {
    var other = (InferredTextType) inferredType;

    Map<Character, TypeEvidence> merged = new TreeMap<>(scalars);
    other.scalars.forEach(
        (delimiter, evidence) -> merged.merge(delimiter, evidence, TypeEvidence::merge));
    return new InferredTextType(
        merged,
        either(elements, other.elements, InferredTextType::merge),
        hasFilledArray || other.hasFilledArray,
        either(fields, other.fields, this::mergeFields),
        names);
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
    return values().entrySet().stream()
        .flatMap(entry -> entry.getValue().warning(entry.getKey(), column).stream())
        .distinct()
        .toList();
  }

  @Override
  public int weight() {
    int inFields =
        fields == null ? 0 : fields.stream().mapToInt(field -> field.inferredType().weight()).sum();
    return 256 + inFields + (elements == null ? 0 : elements.weight());
  }

  private boolean isArray() {
    return elements != null && hasValue();
  }

  private Map<Character, TypeEvidence> values() {
    return isArray() ? asElements().scalars : scalars;
  }

  /** In a column that has arrays, any other value is an array of one element. */
  private InferredTextType asElements() {
    return requireNonNull(elements)
        .merge(new InferredTextType(scalars, null, false, fields, names));
  }

  /** Returns the values' type if all are scalars, all arrays or all objects, or else string. */
  private DataType oneKindType() {
    int kinds = (scalars.isEmpty() ? 0 : 1) + (elements == null ? 0 : 1) + (fields == null ? 0 : 1);
    if (kinds != 1 || !hasValue()) {
      return DataTypes.StringType;
    } else if (elements != null) {
      return type();
    } else if (fields != null) {
      return structType(fields);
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

  private List<FileColumn> mergeFields(List<FileColumn> known, List<FileColumn> more) {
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
