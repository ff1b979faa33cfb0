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
   * Returns the columns of all the files, ignoring any file that has no columns.
   *
   * <p>It takes two passes, because a later file can change which column an earlier file's name
   * matches: an exact match wins, and readers bind their names to the final list.
   */
  public static List<MergedColumn> merge(
      List<InspectedFile> inspected, NameMatching names, FieldLimit limit, boolean nests) {
    Function<ColumnPath, String> spelling = nests ? ColumnPath::quoted : ColumnPath::dotted;
    List<InspectedFile> files =
        inspected.stream().filter(file -> !file.schema().columns().isEmpty()).toList();
    List<ColumnPath> paths = collectSources(files, names, limit, spelling);
    List<String> sources = paths.stream().map(spelling).toList();
    List<ColumnMerger> mergers = paths.stream().map(ColumnMerger::new).toList();
    Map<List<String>, int[]> bindings = new HashMap<>();
    for (int index = 0; index < files.size(); index++) {
      InspectedFile file = files.get(index);
      int[] bound =
          bindings.computeIfAbsent(file.names(spelling), header -> names.bind(header, sources));
      for (int i = 0; i < bound.length; i++) {
        InferredType type = file.schema().columns().get(i).inferredType();
        mergers.get(bound[i]).add(index, file, type);
      }
    }
    List<MergedColumn> columns = mergers.stream().map(merger -> merger.toColumn(files)).toList();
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

  private static List<ColumnPath> collectSources(
      List<InspectedFile> files,
      NameMatching names,
      FieldLimit limit,
      Function<ColumnPath, String> spelling) {
    List<ColumnPath> sources = new ArrayList<>();
    Set<List<String>> seen = new HashSet<>();
    for (InspectedFile file : files) {
      List<String> header = file.names(spelling);
      if (seen.add(header)) {
        int[] bound = names.bind(header, sources.stream().map(spelling).toList());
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

  private static final class ColumnMerger {
    private final ColumnPath source;
    private final Map<DataType, FileType> fileTypes = new LinkedHashMap<>();
    private @Nullable InferredType merged;
    private int fileCount;

    /** The files before this index all have the column. */
    private int firstLacking;

    ColumnMerger(ColumnPath source) {
      this.source = source;
    }

    void add(int fileIndex, InspectedFile file, InferredType inferredType) {
      merged = merged == null ? inferredType : merged.merge(inferredType);
      var fileType =
          new FileType(inferredType.type(), inferredType.hasValue(), file.files(), file.path());
      fileTypes.merge(fileType.type(), fileType, FileType::plus);
      fileCount += file.files();
      if (firstLacking == fileIndex) {
        firstLacking++;
      }
    }

    MergedColumn toColumn(List<InspectedFile> files) {
      return new MergedColumn(
          source,
          requireNonNull(merged, "the file that brought a column binds to it"),
          List.copyOf(fileTypes.values()),
          InspectedFile.count(files) - fileCount,
          firstLacking < files.size() ? files.get(firstLacking).path() : null);
    }
  }
}
