package io.esqlfed.partition;

import static java.util.Objects.requireNonNull;

import io.esqlfed.EsqlfedException;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.KeyType;
import io.esqlfed.schema.KeyTypes;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names a dataset's partition keys beside its other columns, and gives their values for a path.
 *
 * @param columns has the keys in order of appearance, by {@link NameMatching#key}
 * @param rescues is true if an unknown key, or a value that does not fit, is no error
 */
public record PartitionKeys(
    Partitioning partitioning,
    NameMatching names,
    KeyTypes types,
    Map<String, KeyColumn> columns,
    boolean rescues)
    implements Serializable {
  /** A key has this before its name where a field of the files has the name too. */
  public static final String CLASH_PREFIX = "_partition.";

  /** Finds the keys of these files, and gives each a type. */
  public static KeyTypes infer(
      Partitioning partitioning, List<StoredFile> files, int sampleSize, NameMatching names) {
    Map<String, String> keyNames = new LinkedHashMap<>();
    Map<String, Set<String>> values = new HashMap<>();
    Set<String> directories = new HashSet<>();
    boolean sawHiveStyle = false;
    for (StoredFile file : files) {
      if (!directories.add(file.directory())) {
        continue;
      }
      sawHiveStyle = sawHiveStyle || partitioning.isHiveStyle(file);
      Map<String, @Nullable String> keys = partitioning.keysOf(file);
      keys.keySet().forEach(key -> keyNames.putIfAbsent(names.key(key), key));
      byMatchingKey(keys, names)
          .forEach((key, text) -> values.computeIfAbsent(key, unused -> new HashSet<>()).add(text));
    }
    Map<String, KeyType> types = new LinkedHashMap<>();
    values.values().forEach(texts -> texts.remove(null));
    keyNames.forEach((match, key) -> types.put(key, KeyType.of(requireNonNull(values.get(match)))));
    return new KeyTypes(types, sampleSize, sawHiveStyle);
  }

  static PartitionKeys of(PartitionRules rules, KeyTypes types, List<Column> fileColumns) {
    NameMatching names = rules.names();
    Map<String, Column> taken = new HashMap<>();
    fileColumns.forEach(
        column -> taken.putIfAbsent(names.key(column.path().segments().get(0)), column));
    Map<String, KeyColumn> columns = new LinkedHashMap<>();
    types
        .byKey()
        .forEach((key, type) -> columns.put(names.key(key), column(key, type, taken, rules)));
    return new PartitionKeys(
        rules.partitioning(), names, types, columns, rules.adds(AddedColumn.Content.RESCUED));
  }

  private static KeyColumn column(
      String key, KeyType type, Map<String, Column> taken, PartitionRules rules) {
    NameMatching names = rules.names();
    Column sameName = taken.get(names.key(key));
    if (sameName == null) {
      return new KeyColumn(key, key, type, null, null, rules.parser());
    }
    if (sameName.isDeclared()
        && sameName.path().depth() == 1
        && !rules.mappings().hasPath(sameName.name())
        && !rules.spec().binds(sameName.name())) {
      if (!sameName.isScalar()) {
        throw new EsqlfedException(
            "%s is a partition key, which cannot be %s. If the files have such a column, give it a path in mappings."
                .formatted(key, sameName.type().simpleString()));
      }
      return new KeyColumn(key, sameName.name(), type, sameName, null, rules.parser());
    }
    String name = CLASH_PREFIX + key;
    for (int suffix = 2; taken.containsKey(names.key(name)); suffix++) {
      name = CLASH_PREFIX + key + "_" + suffix;
    }
    return new KeyColumn(key, name, type, null, sameName.path().segments().get(0), rules.parser());
  }

  /** Returns the text of a file's keys, under the same names as {@link #columns}. */
  Map<String, @Nullable String> textOf(StoredFile file) {
    return withNulls(byMatchingKey(partitioning.keysOf(file), names));
  }

  /** Returns the text of the keys that all the files under a folder are known to share. */
  Map<String, @Nullable String> textUnder(String folder, OptionalInt deeper) {
    // The template would not apply to a path with a key=value folder further down.
    OptionalInt certain = types.isHiveStyle() ? OptionalInt.empty() : deeper;
    return withNulls(byMatchingKey(partitioning.keysUnder(folder, certain), names));
  }

  /** Values, pruning and fills all start from this text, so they agree on what is null. */
  private Map<String, @Nullable String> withNulls(Map<String, @Nullable String> texts) {
    texts.replaceAll(
        (key, text) -> {
          KeyColumn column = columns.get(key);
          boolean isNull =
              text != null
                  && column != null
                  && (rescues ? column.parse(text) == null : column.readsAsNull(text));
          return isNull ? null : text;
        });
    return texts;
  }

  /** Returns the values by column name. A key that the file lacks is null. */
  Map<String, @Nullable Object> valuesOf(StoredFile file, Map<String, @Nullable String> texts) {
    Map<String, @Nullable Object> values = new HashMap<>();
    columns.values().forEach(column -> values.put(column.name(), null));
    texts.forEach(
        (key, text) -> {
          KeyColumn column = columns.get(key);
          if (column == null && rescues) {
            return;
          } else if (column == null) {
            throw unexpected(
                file.path() + " has the partition key " + key + ", which was not among");
          }
          Object value = text == null ? null : column.parse(text);
          if (value == null && text != null) {
            throw badValue(file, column, text);
          }
          values.put(column.name(), value);
        });
    return values;
  }

  /** Returns the file's keys that no column can show, as its path writes them. */
  Map<String, String> rescuedOf(StoredFile file) {
    Map<String, String> rescued = new LinkedHashMap<>();
    partitioning
        .keysOf(file)
        .forEach(
            (key, text) -> {
              KeyColumn column = columns.get(names.key(key));
              if (text != null
                  && (column == null
                      || (column.parse(text) == null && !column.readsAsNull(text)))) {
                rescued.put(key, text);
              }
            });
    return rescued;
  }

  private EsqlfedException badValue(StoredFile file, KeyColumn column, String text) {
    String problem =
        "%s has \"%s\" for the partition key %s, which does not fit %s"
            .formatted(file.path(), text, column.key(), column.type().sql());
    return column.declared() != null
        ? new EsqlfedException(problem + ", its declared type. Change that type in mappings.")
        : unexpected(problem + ", the type found from");
  }

  private EsqlfedException unexpected(String problem) {
    return new EsqlfedException(
        types.sampleSize() > 0
            ? problem + " the first " + types.sampleSize() + " paths. Raise partition_sample_size."
            : problem
                + " the paths that were there when the dataset was loaded. Load it again or, if schema_location keeps its schema, declare the key in mappings or set rescued_column.");
  }

  /** Merges the keys that Spark cannot tell apart, and keeps the value of the outermost. */
  private static Map<String, @Nullable String> byMatchingKey(
      Map<String, @Nullable String> keys, NameMatching names) {
    Map<String, @Nullable String> matched = new LinkedHashMap<>();
    keys.forEach(
        (key, text) -> {
          if (!matched.containsKey(names.key(key))) {
            matched.put(names.key(key), text);
          }
        });
    return matched;
  }
}
