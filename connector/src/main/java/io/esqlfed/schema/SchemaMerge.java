package io.esqlfed.schema;

import static java.util.Objects.requireNonNull;

import io.esqlfed.ColumnPath;
import io.esqlfed.schema.MergedColumn.FileType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Merges files' columns by name, in order of first appearance. */
public final class SchemaMerge {
  private SchemaMerge() {}

  /**
   * The columns of all the files. A file with no columns has no say.
   *
   * <p>It takes two passes, because a later file can change where an earlier one's name belongs: an
   * exact match wins, and readers bind their names to the final list.
   */
  public static List<MergedColumn> merge(
      List<InspectedFile> inspected, NameMatching names, FieldLimit limit) {
    List<InspectedFile> files =
        inspected.stream().filter(file -> !file.schema().columns().isEmpty()).toList();
    List<ColumnPath> paths = settleSources(files, names, limit);
    List<String> sources = paths.stream().map(ColumnPath::dotted).toList();
    List<ColumnMerger> pools = paths.stream().map(ColumnMerger::new).toList();
    Map<List<String>, int[]> bindings = new HashMap<>();
    for (int index = 0; index < files.size(); index++) {
      InspectedFile file = files.get(index);
      int[] bound = bindings.computeIfAbsent(file.names(), header -> names.bind(header, sources));
      for (int i = 0; i < bound.length; i++) {
        pools.get(bound[i]).add(index, file.path(), file.schema().columns().get(i).inferredType());
      }
    }
    List<MergedColumn> columns = pools.stream().map(pool -> pool.toColumn(files)).toList();
    limit.checkFields(columns, names);
    return columns;
  }

  /** Drops each JSON key that is only ever null or empty and that other columns lie under. */
  public static <T> List<T> withoutEmptyParents(
      List<T> columns,
      Function<T, ColumnPath> path,
      Function<T, InferredType> type,
      NameMatching names) {
    Set<String> parents = names.parentKeys(columns.stream().map(path));
    return columns.stream()
        .filter(it -> type.apply(it).hasValue() || !parents.contains(names.key(path.apply(it))))
        .toList();
  }

  private static List<ColumnPath> settleSources(
      List<InspectedFile> files, NameMatching names, FieldLimit limit) {
    List<ColumnPath> sources = new ArrayList<>();
    Set<List<String>> seen = new HashSet<>();
    for (InspectedFile file : files) {
      List<String> header = file.names();
      if (seen.add(header)) {
        int[] bound = names.bind(header, sources.stream().map(ColumnPath::dotted).toList());
        for (int i = 0; i < bound.length; i++) {
          if (bound[i] == NameMatching.UNMATCHED) {
            sources.add(file.schema().columns().get(i).path());
          }
        }
        limit.checkColumns(sources.size(), file.path());
      }
    }
    return sources;
  }

  /** Gathers one column's findings, file by file. */
  private static final class ColumnMerger {
    private final ColumnPath source;
    private final Map<DataType, FileType> fileTypes = new LinkedHashMap<>();
    private @Nullable InferredType pooled;
    private int holders;

    /** The files before this index all have the column. */
    private int firstLacking;

    ColumnMerger(ColumnPath source) {
      this.source = source;
    }

    void add(int fileIndex, String path, InferredType inferredType) {
      pooled = pooled == null ? inferredType : pooled.merge(inferredType);
      var fileType = new FileType(inferredType.type(), inferredType.hasValue(), 1, path);
      fileTypes.merge(fileType.type(), fileType, FileType::plus);
      holders++;
      if (firstLacking == fileIndex) {
        firstLacking++;
      }
    }

    MergedColumn toColumn(List<InspectedFile> files) {
      return new MergedColumn(
          source,
          requireNonNull(pooled, "the file that brought a column binds to it"),
          List.copyOf(fileTypes.values()),
          files.size() - holders,
          firstLacking < files.size() ? files.get(firstLacking).path() : null);
    }
  }
}
