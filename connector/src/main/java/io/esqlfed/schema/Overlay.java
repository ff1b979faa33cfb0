package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Combines the declared columns with those that the files have. */
public final class Overlay {
  private Overlay() {}

  /**
   * A declared column replaces the file column that it reads, or comes last if there is none.
   * Declared names never change, so in a clash the inferred column takes a suffix.
   */
  public static List<ResolvedColumn> apply(
      List<Column> declared, List<MergedColumn> inFiles, NameMatching names, boolean nests) {
    requireDistinctNames(declared, names);
    List<MergedColumn> merged = new ColumnNames(declared).join(inFiles, names);
    int[] readBy =
        invert(
            names.bindPaths(
                declared.stream().map(Column::source).toList(),
                merged.stream().map(MergedColumn::source).toList(),
                source -> true),
            merged.size());
    Map<Integer, ColumnPath> inferred = InferredPaths.of(declared, merged, readBy, nests, names);

    List<ResolvedColumn> columns = new ArrayList<>();
    var used = new BitSet();
    for (int i = 0; i < merged.size(); i++) {
      MergedColumn found = merged.get(i);
      ColumnPath path = inferred.get(i);
      if (path != null) {
        columns.add(
            new ResolvedColumn(Column.inferred(path, found.source(), found.inferredType()), found));
      } else if (readBy[i] != NameMatching.UNMATCHED) {
        columns.add(new ResolvedColumn(over(declared.get(readBy[i]), found), found));
        used.set(readBy[i]);
      }
    }
    for (int i = used.nextClearBit(0); i < declared.size(); i = used.nextClearBit(i + 1)) {
      columns.add(new ResolvedColumn(declared.get(i), null));
    }
    return nests ? ColumnTree.arrange(inDeclaredOrder(columns, declared), names) : columns;
  }

  /** The fields of a declared struct keep their order, whatever it is in the files. */
  private static List<ResolvedColumn> inDeclaredOrder(
      List<ResolvedColumn> columns, List<Column> declared) {
    Map<ColumnPath, ResolvedColumn> left = new LinkedHashMap<>();
    columns.forEach(each -> left.put(each.column().path(), each));
    List<ResolvedColumn> ordered = new ArrayList<>();
    for (ResolvedColumn each : columns) {
      Column column = each.column();
      Stream<Column> fields =
          column.isParent() && column.isDeclared()
              ? declared.stream().filter(field -> field.path().isInside(column.path()))
              : Stream.empty();
      Stream.concat(Stream.of(column), fields)
          .map(next -> left.remove(next.path()))
          .filter(Objects::nonNull)
          .forEach(ordered::add);
    }
    return ordered;
  }

  /**
   * Binds the columns to the fields of a file without a header, in declared order, unless one of
   * them already has a generated name. Partition keys take no field.
   */
  public static List<Column> byPosition(List<Column> declared, String prefix, NameMatching names) {
    Pattern generated = Pattern.compile(Pattern.quote(names.key(prefix)) + "(0|[1-9][0-9]*)");
    if (declared.stream().anyMatch(c -> generated.matcher(names.key(c.name())).matches())) {
      return declared;
    }
    List<Column> bound = new ArrayList<>();
    int position = 0;
    for (Column column : declared) {
      boolean isKey = column.origin() == Column.Origin.PARTITION_KEY;
      bound.add(
          isKey
              ? column
              : column.withSource(ColumnPath.of(prefix + position++), column.valueFormats()));
    }
    return bound;
  }

  private static int[] invert(int[] bound, int targets) {
    int[] inverse = new int[targets];
    Arrays.fill(inverse, NameMatching.UNMATCHED);
    for (int i = 0; i < bound.length; i++) {
      if (bound[i] != NameMatching.UNMATCHED) {
        inverse[bound[i]] = i;
      }
    }
    return inverse;
  }

  /** Keeps the files' own name as the source, so that readers bind as the merge did. */
  private static Column over(Column declared, MergedColumn found) {
    if (declared.origin() == Column.Origin.PARTITION_KEY) {
      throw new EsqlfedException(
          ("Column %s is declared as a partition key, but %s has a column of that name too. To read"
                  + " the file's column, give it a path in mappings.")
              .formatted(declared.name(), found.fileTypes().get(0).exampleFile()));
    }
    return declared.withSource(
        found.source(),
        declared.valueFormats().isEmpty()
            ? found.inferredType().valueFormats()
            : declared.valueFormats());
  }

  private static void requireDistinctNames(List<Column> declared, NameMatching names) {
    Map<String, String> seen = new HashMap<>();
    for (Column column : declared) {
      String earlier = seen.put(names.key(column.path().quoted()), column.name());
      if (earlier != null) {
        throw new EsqlfedException(
            ("The declared columns %s and %s are the same name to Spark. Rename one in mappings,"
                    + " with path, or set spark.sql.caseSensitive to true.")
                .formatted(earlier, column.name()));
      }
    }
  }
}
