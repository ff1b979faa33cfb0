package io.esqlfed.plan;

import static java.util.Objects.requireNonNull;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.partition.KeyType;
import io.esqlfed.partition.PartitionTemplate;
import io.esqlfed.partition.Partitioning;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's partition keys with their types, fixed when its schema was.
 *
 * @param columns by {@link NameMatching#key} of the key, in order of first appearance
 * @param sampleSize how many paths the keys came from; 0 if from all of them
 * @param sawHiveStyle whether any of those had a {@code key=value} folder
 */
record PartitionKeys(
    Partitioning partitioning,
    NameMatching names,
    Map<String, KeyColumn> columns,
    int sampleSize,
    boolean sawHiveStyle)
    implements Serializable {

  private static final String CLASH_PREFIX = "_partition.";

  /** Finds and types the keys of these files, and names them beside the files' own columns. */
  static PartitionKeys infer(
      DatasetDefinition definition,
      List<StoredFile> files,
      int sampleSize,
      List<Column> fileColumns,
      NameMatching names) {
    var partitioning =
        new Partitioning(
            definition.get(Settings.PARTITION_DETECTION),
            definition.find(Settings.PARTITION_PATH).map(PartitionTemplate::parse).orElse(null));
    Map<String, String> spellings = new LinkedHashMap<>();
    Map<String, Set<String>> values = new HashMap<>();
    Set<String> directories = new HashSet<>();
    boolean sawHiveStyle = false;
    for (StoredFile file : files) {
      if (!directories.add(file.directory())) {
        continue;
      }
      sawHiveStyle = sawHiveStyle || partitioning.isHiveStyle(file);
      Map<String, @Nullable String> keys = partitioning.keysOf(file);
      keys.keySet().forEach(key -> spellings.putIfAbsent(names.key(key), key));
      byMatch(keys, names)
          .forEach((key, text) -> values.computeIfAbsent(key, unused -> new HashSet<>()).add(text));
    }
    Map<String, Column> taken = new HashMap<>();
    fileColumns.forEach(column -> taken.putIfAbsent(names.key(column.name()), column));
    Map<String, KeyColumn> columns = new LinkedHashMap<>();
    spellings.forEach(
        (match, key) -> {
          List<String> texts =
              requireNonNull(values.get(match)).stream().filter(Objects::nonNull).toList();
          columns.put(match, column(key, KeyType.of(texts), taken, definition, names));
        });
    return new PartitionKeys(partitioning, names, columns, sampleSize, sawHiveStyle);
  }

  private static KeyColumn column(
      String key,
      KeyType type,
      Map<String, Column> taken,
      DatasetDefinition definition,
      NameMatching names) {
    Column namesake = taken.get(names.key(key));
    if (namesake == null) {
      return new KeyColumn(key, key, type, null, null);
    }
    if (namesake.isDeclared()
        && !definition.mappings().hasPath(namesake.name())
        && !FolderColumns.specOf(definition).binds(namesake.name())) {
      var declared =
          new FolderText(namesake, definition.find(Settings.DATETIME_FORMAT).orElse(null));
      if (!declared.isScalar()) {
        throw new EsqlfedException(
            "%s is a partition key, which cannot be %s. If the files have such a column, give it a path in mappings."
                .formatted(key, namesake.type().simpleString()));
      }
      return new KeyColumn(key, namesake.name(), type, declared, null);
    }
    String name = CLASH_PREFIX + key;
    for (int suffix = 2; taken.containsKey(names.key(name)); suffix++) {
      name = CLASH_PREFIX + key + "_" + suffix;
    }
    return new KeyColumn(key, name, type, null, namesake.name());
  }

  /** The text of a file's keys, under the same names as {@link #columns}. */
  Map<String, @Nullable String> textOf(StoredFile file) {
    return withNulls(byMatch(partitioning.keysOf(file), names));
  }

  /** The same for all the files under a folder, as far as it is known. */
  Map<String, @Nullable String> textUnder(String folder, OptionalInt deeper) {
    // A key=value folder further down would take a path away from the template.
    OptionalInt certain = sawHiveStyle ? OptionalInt.empty() : deeper;
    return withNulls(byMatch(partitioning.keysUnder(folder, certain), names));
  }

  /** Values, pruning and fills all start from this text, so they agree on what is null. */
  private Map<String, @Nullable String> withNulls(Map<String, @Nullable String> texts) {
    columns.forEach(
        (key, column) -> {
          String text = texts.get(key);
          if (text != null && column.readsAsNull(text)) {
            texts.put(key, null);
          }
        });
    return texts;
  }

  /** The values by column name. A key that the file lacks is null. */
  Map<String, @Nullable Object> valuesOf(StoredFile file, Map<String, @Nullable String> texts) {
    Map<String, @Nullable Object> values = new HashMap<>();
    columns.values().forEach(column -> values.put(column.name(), null));
    texts.forEach(
        (key, text) -> {
          KeyColumn column = columns.get(key);
          if (column == null) {
            throw unforeseen(
                file.path() + " has the partition key " + key + ", which was not among");
          }
          Object value = text == null ? null : column.parse(text);
          if (value == null && text != null) {
            throw misfit(file, column, text);
          }
          values.put(column.name(), value);
        });
    return values;
  }

  private EsqlfedException misfit(StoredFile file, KeyColumn column, String text) {
    String problem =
        "%s has \"%s\" for the partition key %s, which does not fit %s"
            .formatted(file.path(), text, column.key(), column.type().sql());
    return column.declared() != null
        ? new EsqlfedException(problem + ", its declared type. Change that type in mappings.")
        : unforeseen(problem + ", the type found from");
  }

  private EsqlfedException unforeseen(String problem) {
    return new EsqlfedException(
        sampleSize > 0
            ? problem + " the first " + sampleSize + " paths. Raise partition_sample_size."
            : problem + " the paths that were there when the dataset was loaded. Load it again.");
  }

  /** Keys that differ only as Spark cannot tell are one key, of which the outermost counts. */
  private static Map<String, @Nullable String> byMatch(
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
