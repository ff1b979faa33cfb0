package io.esqlfed.plan;

import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.FolderValues;
import io.esqlfed.partition.Binding;
import io.esqlfed.partition.PartitionSpec;
import io.esqlfed.partition.Transform;
import io.esqlfed.schema.Column;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * All that a file's place says of its rows: its partition keys, {@code _file}, and the bounds that
 * {@code partition_spec} puts on its own columns.
 */
public final class FolderColumns implements Serializable {
  private static final long serialVersionUID = 1L;

  private final PartitionKeys keys;
  private final List<Column> columns;
  private final boolean dynamic;
  private final Map<String, KeyColumn> keysByName = new LinkedHashMap<>();
  private final Map<String, BoundColumn> bound = new HashMap<>();
  private final Set<String> fileColumnNames = new HashSet<>();
  private final List<Warning> warnings = new ArrayList<>();

  FolderColumns(DatasetDefinition definition, PartitionKeys keys, List<Column> fileColumns) {
    this.keys = keys;
    this.dynamic = definition.mappings().dynamic();
    keys.columns().values().forEach(key -> keysByName.put(key.name(), key));
    this.columns = fileColumns.stream().map(this::markIfKey).toList();
    fileColumns.forEach(column -> fileColumnNames.add(column.name()));
    String datetimeFormat = definition.find(Settings.DATETIME_FORMAT).orElse(null);
    specOf(definition).bindings().forEach(binding -> bind(binding, datetimeFormat));
  }

  static PartitionSpec specOf(DatasetDefinition definition) {
    return definition
        .find(Settings.PARTITION_SPEC)
        .map(PartitionSpec::parse)
        .orElse(PartitionSpec.NONE);
  }

  /** The file columns, among which a declared partition key has the origin PARTITION_KEY. */
  public List<Column> columns() {
    return columns;
  }

  /**
   * The file columns, then the keys. In a wholly declared schema a declared key keeps its place.
   */
  public StructType schema() {
    Map<String, DataType> fields = new LinkedHashMap<>();
    columns.stream()
        .filter(column -> !dynamic || column.origin() != Column.Origin.PARTITION_KEY)
        .forEach(column -> fields.put(column.name(), column.type()));
    keysByName.forEach((name, key) -> fields.putIfAbsent(name, key.type()));
    return new StructType(
        fields.entrySet().stream()
            .map(field -> DataTypes.createStructField(field.getKey(), field.getValue(), true))
            .toArray(StructField[]::new));
  }

  public List<Warning> warnings() {
    return Collections.unmodifiableList(warnings);
  }

  /** Whether it is a partition column or a field of {@code _file}. */
  public boolean isConstant(String column) {
    return keysByName.containsKey(column) || fileField(column) != null;
  }

  /** Whether it is a column of the files that has the name of a partition key. */
  boolean isNamedLikeKey(String column) {
    return keysByName.values().stream().anyMatch(key -> column.equals(key.fills()));
  }

  /** Whether pruning by this predicate leaves exactly the rows that match it. */
  public boolean answers(Predicate predicate) {
    return predicate.columns().stream().allMatch(this::isConstant);
  }

  /** Whether it is a column of the table by which files can be pruned. */
  public boolean prunesBy(String column) {
    return keysByName.containsKey(column) || bound.containsKey(column);
  }

  /** The files that may hold a matching row. It fails for one whose keys do not fit the schema. */
  public List<StoredFile> prune(List<StoredFile> files, Predicate filter) {
    return new Pruner(this, filter).prune(files);
  }

  /** A file's keys with their decoded text, which is null for Hive's default partition. */
  public Map<String, @Nullable String> partitionOf(StoredFile file) {
    return keys.partitioning().keysOf(file);
  }

  /** The values for those of the output's columns that the file's content does not give. */
  public FolderValues valuesOf(StoredFile file, StructType output) {
    Map<String, @Nullable Object> constants = new HashMap<>();
    Map<String, String> fills = new HashMap<>();
    if (!keysByName.isEmpty()) {
      Map<String, @Nullable String> texts = keys.textOf(file);
      constants.putAll(keys.valuesOf(file, texts));
      keys.columns()
          .forEach(
              (key, column) -> {
                String text = texts.get(key);
                if (column.fills() != null && text != null) {
                  fills.put(column.fills(), text);
                }
              });
    }
    for (StructField field : output.fields()) {
      if (field.dataType() instanceof StructType struct
          && !fileColumnNames.contains(field.name())) {
        constants.put(field.name(), FileField.valuesOf(file, struct));
      }
    }
    return new FolderValues(constants, fills);
  }

  PartitionKeys keys() {
    return keys;
  }

  @Nullable KeyColumn key(String column) {
    return keysByName.get(column);
  }

  @Nullable BoundColumn bound(String column) {
    return bound.get(column);
  }

  @Nullable FileField fileField(String column) {
    return fileColumnNames.contains(column) ? null : FileField.ofColumn(column);
  }

  private Column markIfKey(Column column) {
    return keysByName.containsKey(column.name())
        ? column.withOrigin(Column.Origin.PARTITION_KEY)
        : column;
  }

  /** A binding that cannot be used costs only speed, so it is a warning. */
  private void bind(Binding binding, @Nullable String datetimeFormat) {
    Map<Transform, String> present = new EnumMap<>(Transform.class);
    binding
        .keys()
        .forEach(
            (transform, key) -> {
              if (keysByName.values().stream().anyMatch(known -> known.key().equals(key))) {
                present.put(transform, key);
              } else {
                ignore("the key " + key + ", which no path has");
              }
            });
    Column column =
        columns.stream().filter(it -> it.name().equals(binding.column())).findFirst().orElse(null);
    if (column == null) {
      ignore("the column " + binding.column() + ", which the files do not have");
    } else if (!Binding.isTimeLike(column.type())
        && !binding.keys().containsKey(Transform.IDENTITY)) {
      ignore(
          "the column " + column.name() + ", which is " + column.type().sql() + " and not a time");
    } else if (!present.isEmpty()) {
      bound.put(
          column.name(),
          new BoundColumn(binding.withKeys(present), new FolderText(column, datetimeFormat)));
    }
  }

  private void ignore(String what) {
    warnings.add(
        new Warning("partition_spec_ignored", "partition_spec skips no folders by " + what + "."));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FolderColumns that
        && keys.equals(that.keys)
        && columns.equals(that.columns)
        && dynamic == that.dynamic
        && bound.equals(that.bound);
  }

  @Override
  public int hashCode() {
    return Objects.hash(keys, columns, dynamic, bound);
  }
}
