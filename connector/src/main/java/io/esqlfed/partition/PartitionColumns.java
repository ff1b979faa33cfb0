package io.esqlfed.partition;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.filter.Predicate;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnTree;
import io.esqlfed.schema.KeyTypes;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Holds all that a file's path says of its rows: its partition keys, {@code _file}, and the bounds
 * that {@code partition_spec} puts on its own columns.
 */
public final class PartitionColumns implements Serializable {
  private static final long serialVersionUID = 1L;

  private final PartitionKeys keys;
  private final List<Column> columns;
  private final PartitionRules rules;
  private final Map<ColumnPath, KeyColumn> keysByName = new LinkedHashMap<>();
  private final Map<ColumnPath, PartitionedColumn> bound = new HashMap<>();

  private final List<Warning> warnings = new ArrayList<>();

  public PartitionColumns(PartitionRules rules, KeyTypes types, List<Column> fileColumns) {
    this.rules = rules;
    this.keys = PartitionKeys.of(rules, types, fileColumns);
    keys.columns().values().forEach(key -> keysByName.put(ColumnPath.of(key.name()), key));
    this.columns = fileColumns.stream().map(this::markIfKey).toList();
    refuseTakenNames();
    rules.spec().bindings().forEach(this::bind);
  }

  /** Returns the file columns, in which a declared partition key has the origin PARTITION_KEY. */
  public List<Column> columns() {
    return columns;
  }

  /**
   * Returns the file columns, then the keys, then the added columns. A fully declared schema keeps
   * its declared order.
   */
  public StructType schema() {
    return schema(rules.mappings().dynamic());
  }

  public StructType schema(boolean putsKeysLast) {
    Map<String, DataType> fields = new LinkedHashMap<>();
    List<Column> placed =
        columns.stream()
            .filter(column -> !putsKeysLast || column.origin() != Column.Origin.PARTITION_KEY)
            .toList();
    Stream.of(ColumnTree.typeOf(placed).fields())
        .forEach(field -> fields.put(field.name(), field.dataType()));
    keyColumns().forEach(key -> fields.putIfAbsent(key.name(), key.type()));
    List<String> order = new ArrayList<>(fields.keySet());
    List<String> declared =
        rules.mappings().declared(false).stream()
            .filter(
                column ->
                    !rules.mappings().dynamic()
                        && !(putsKeysLast && keysByName.containsKey(column.path())))
            .map(Column::name)
            .toList();
    rules.added().forEach(added -> fields.put(added.name(), added.type()));
    for (int i = 0; i < declared.size(); i++) {
      if (added(ColumnPath.of(declared.get(i))) != null) {
        order.add(Math.min(i, order.size()), declared.get(i));
      }
    }
    return DataTypes.createStructType(
        Stream.concat(order.stream(), fields.keySet().stream())
            .distinct()
            .map(name -> DataTypes.createStructField(name, fields.get(name), true))
            .toList());
  }

  /** Returns the added column at a path, or null if there is none. */
  public @Nullable AddedColumn added(ColumnPath path) {
    return rules.added().stream()
        .filter(added -> path.equals(ColumnPath.of(added.name())))
        .findFirst()
        .orElse(null);
  }

  public boolean adds(AddedColumn.Content content) {
    return rules.adds(content);
  }

  /** Returns the type of each column and field that has one value for all of a file's rows. */
  public Map<ColumnPath, DataType> constants() {
    Map<ColumnPath, DataType> constants = new HashMap<>();
    keysByName.forEach((path, key) -> constants.put(path, key.type()));
    for (FileField field : FileField.values()) {
      Stream.concat(
              Stream.of(field.path()),
              rules.added().stream().map(added -> ColumnPath.of(added.name(), field.path().last())))
          .filter(path -> fileField(path) == field)
          .forEach(path -> constants.put(path, field.type()));
    }
    return constants;
  }

  public Collection<KeyColumn> keyColumns() {
    return Collections.unmodifiableCollection(keysByName.values());
  }

  public List<Warning> warnings() {
    return Collections.unmodifiableList(warnings);
  }

  /** Returns whether the column is a partition column or a {@link FileField}. */
  public boolean isConstant(ColumnPath column) {
    return keysByName.containsKey(column) || fileField(column) != null;
  }

  /** Returns the field at a path, or null if there is none or a column of the table hides it. */
  public @Nullable FileField fileField(ColumnPath path) {
    AddedColumn added = path.depth() == 2 ? added(path.parent()) : null;
    if (added != null && added.content() == AddedColumn.Content.FILE) {
      return FileField.at(ColumnPath.of(FileField.OWN_COLUMN, path.last()));
    }
    FileField field = FileField.at(path);
    return field == null || hasColumn(path.segments().get(0)) ? null : field;
  }

  private boolean hasColumn(String name) {
    return keysByName.containsKey(ColumnPath.of(name))
        || added(ColumnPath.of(name)) != null
        || columns.stream().anyMatch(column -> column.path().segments().get(0).equals(name));
  }

  /** Returns whether a column of the files has the name of a partition key. */
  public boolean isNamedLikeKey(String column) {
    return keysByName.values().stream().anyMatch(key -> column.equals(key.fills()));
  }

  /** Returns whether pruning by this predicate leaves exactly the rows that match it. */
  public boolean evaluatesFully(Predicate predicate) {
    return predicate.columns().stream().allMatch(this::isConstant);
  }

  /** Returns whether files can be pruned by this column of the table. */
  public boolean prunesBy(ColumnPath column) {
    return keysByName.containsKey(column) || bound.containsKey(column);
  }

  /** Returns the files that may hold a matching row. It fails if one has keys that do not fit. */
  public List<StoredFile> prune(List<StoredFile> files, Predicate filter) {
    return new Pruner(this, filter).prune(files);
  }

  public FileConstants constantsOf(StoredFile file) {
    Map<String, @Nullable Object> constants = new HashMap<>();
    Map<String, String> fills = new HashMap<>();
    if (!keysByName.isEmpty()) {
      Map<String, @Nullable String> texts = keys.textOf(file);
      constants.putAll(keys.valuesOf(file, texts));
      for (KeyColumn column : keys.columns().values()) {
        String text = texts.get(keys.names().key(column.key()));
        if (column.fills() != null && text != null) {
          fills.put(column.fills(), text);
        }
      }
    }
    return new FileConstants(
        file, constants, fills, keys.rescues() ? keys.rescuedOf(file) : Map.of());
  }

  PartitionKeys keys() {
    return keys;
  }

  public @Nullable KeyColumn key(ColumnPath column) {
    return keysByName.get(column);
  }

  @Nullable PartitionedColumn bound(ColumnPath column) {
    return bound.get(column);
  }

  private void refuseTakenNames() {
    NameMatching names = rules.names();
    Set<String> taken = new HashSet<>();
    columns.forEach(column -> taken.add(names.key(column.path().segments().get(0))));
    keyColumns().forEach(key -> taken.add(names.key(key.name())));
    for (AddedColumn added : rules.added()) {
      if (!taken.add(names.key(added.name()))) {
        throw new EsqlfedException(
            "The table already has a column %s. Give %s another name."
                .formatted(added.name(), added.content().namedBy));
      }
    }
  }

  private Column markIfKey(Column column) {
    return keysByName.containsKey(column.path())
        ? column.withOrigin(Column.Origin.PARTITION_KEY)
        : column;
  }

  /** A binding that cannot be used costs only speed, so it is a warning. */
  private void bind(Binding binding) {
    Map<Transform, String> present = new EnumMap<>(Transform.class);
    for (Map.Entry<Transform, String> part : binding.keys().entrySet()) {
      if (keyColumns().stream().anyMatch(known -> known.key().equals(part.getValue()))) {
        present.put(part.getKey(), part.getValue());
      } else {
        ignore("the key " + part.getValue() + ", which no path has");
      }
    }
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
          column.path(), new PartitionedColumn(binding.withKeys(present), column, rules.parser()));
    }
  }

  private void ignore(String what) {
    warnings.add(
        new Warning(
            "partition_spec_ignored", "partition_spec cannot skip folders by " + what + "."));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PartitionColumns that
        && keys.equals(that.keys)
        && columns.equals(that.columns)
        && rules.equals(that.rules);
  }

  @Override
  public int hashCode() {
    return Objects.hash(keys, columns, rules);
  }
}
