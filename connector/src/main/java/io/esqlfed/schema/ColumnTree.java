package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Relates a list of columns to the structs that their paths form. */
public final class ColumnTree {
  /** This stands for the row itself, as the parent of a top-level column. */
  public static final int ROOT = -1;

  private ColumnTree() {}

  /**
   * Replaces each declared struct by a parent and its fields. A struct stays one column if another
   * declaration reads a part of it, since a field of a file can fill only one column.
   */
  static List<Column> expand(List<Column> declared, NameMatching names) {
    refuseFieldsOfDeclared(declared, names);
    List<Column> expanded = new ArrayList<>();
    for (Column column : declared) {
      if (column.type() instanceof StructType
          && declared.stream()
              .noneMatch(other -> names.isInside(other.source(), column.source()))) {
        addWithFields(column, expanded);
      } else {
        expanded.add(column);
      }
    }
    return expanded;
  }

  private static void refuseFieldsOfDeclared(List<Column> declared, NameMatching names) {
    Set<String> paths =
        declared.stream()
            .map(column -> names.key(column.path().quoted()))
            .collect(Collectors.toSet());
    for (Column column : declared) {
      for (ColumnPath above : column.path().ancestors()) {
        if (paths.contains(names.key(above.quoted()))) {
          throw new EsqlfedException(
              "mappings: '%s' would be a field of '%s', which is declared whole. To keep the dots in its name, write it as %s or set flatten=true."
                  .formatted(column.name(), above, ColumnPath.of(column.name()).quoted()));
        }
      }
    }
  }

  private static void addWithFields(Column column, List<Column> expanded) {
    if (column.type() instanceof StructType struct) {
      expanded.add(column.asParent());
      Stream.of(struct.fields()).forEach(field -> addWithFields(column.field(field), expanded));
    } else {
      expanded.add(column);
    }
  }

  /**
   * Orders the columns so that each struct's fields follow its parent, which is added if dotted
   * names only imply it. A struct that has no field left is dropped. One that is not a struct of
   * the files, because a field comes from elsewhere, has no parent column and is never null.
   */
  static List<ResolvedColumn> arrange(List<ResolvedColumn> columns, NameMatching names) {
    List<ColumnPath> sources = columns.stream().map(each -> each.column().source()).toList();
    return arrange(ColumnPath.of(), columns, sources, names);
  }

  private static List<ResolvedColumn> arrange(
      ColumnPath parent,
      List<ResolvedColumn> columns,
      List<ColumnPath> sources,
      NameMatching names) {
    Function<ResolvedColumn, String> nameHere =
        each -> each.column().path().segments().get(parent.depth());
    List<ResolvedColumn> arranged = new ArrayList<>();
    for (List<ResolvedColumn> group : groupBy(columns, nameHere.andThen(names::key))) {
      ColumnPath path = parent.child(nameHere.apply(group.get(0)));
      Optional<ResolvedColumn> own =
          group.stream()
              .filter(each -> each.column().path().depth() == path.depth())
              .findFirst()
              .map(each -> new ResolvedColumn(each.column().withPath(path), each.found()));
      if (own.isPresent() && !own.get().column().isParent()) {
        arranged.add(own.get());
        continue;
      }
      List<ResolvedColumn> fields =
          arrange(
              path,
              group.stream().filter(each -> each.column().path().depth() > path.depth()).toList(),
              sources,
              names);
      own.or(() -> impliedParent(path, fields, sources, names))
          .filter(
              struct ->
                  !fields.isEmpty()
                      && fields.stream()
                          .allMatch(
                              field -> liesIn(field.column(), struct.column().source(), names)))
          .ifPresent(arranged::add);
      arranged.addAll(fields);
    }
    return arranged;
  }

  /**
   * Returns a parent that reads the struct in which the files have the first field. No other column
   * may read that struct, or any part of it if it is renamed.
   */
  private static Optional<ResolvedColumn> impliedParent(
      ColumnPath path, List<ResolvedColumn> fields, List<ColumnPath> sources, NameMatching names) {
    Column first = fields.get(0).column();
    ColumnPath source = first.source();
    for (int depth = first.path().depth(); depth > path.depth() && source.depth() > 0; depth--) {
      source = source.parent();
    }
    Column parent = Column.impliedParent(path, liesIn(first, path, names) ? path : source);
    String key = names.key(parent.source().quoted());
    boolean isShared =
        sources.stream().anyMatch(other -> names.key(other.quoted()).equals(key))
            || (parent.isRenamed()
                && sources.stream().filter(other -> other.isInside(parent.source())).count()
                    > fields.stream().filter(field -> !field.column().isParent()).count());
    return isShared || parent.source().depth() == 0
        ? Optional.empty()
        : Optional.of(new ResolvedColumn(parent, null));
  }

  private static boolean liesIn(Column field, ColumnPath struct, NameMatching names) {
    return names.key(field.source()).startsWith(names.key(struct) + ".");
  }

  /** Returns the struct that holds those columns, which must be {@link #arrange arranged}. */
  public static StructType typeOf(List<Column> columns) {
    return typeOf(columns.stream().filter(column -> !column.isParent()).toList(), 0);
  }

  private static StructType typeOf(List<Column> leaves, int depth) {
    List<StructField> fields = new ArrayList<>();
    for (List<Column> group : groupBy(leaves, leaf -> leaf.path().segments().get(depth))) {
      Column first = group.get(0);
      DataType type = first.path().depth() == depth + 1 ? first.type() : typeOf(group, depth + 1);
      fields.add(DataTypes.createStructField(first.path().segments().get(depth), type, true));
    }
    return DataTypes.createStructType(fields);
  }

  /** Returns for each column the index of the nearest parent above it, or {@link #ROOT}. */
  public static int[] parents(List<Column> columns) {
    Map<ColumnPath, Integer> indexes = new HashMap<>();
    int[] parents = new int[columns.size()];
    for (int i = 0; i < parents.length; i++) {
      ColumnPath path = columns.get(i).path();
      if (columns.get(i).isParent()) {
        indexes.put(path, i);
      }
      parents[i] = ROOT;
      while (parents[i] == ROOT && path.depth() > 1) {
        path = path.parent();
        parents[i] = indexes.getOrDefault(path, ROOT);
      }
    }
    return parents;
  }

  private static <T> Collection<List<T>> groupBy(List<T> items, Function<T, String> key) {
    return items.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
