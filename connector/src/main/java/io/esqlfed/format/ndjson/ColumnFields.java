package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnTree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Matches dotted names to a scan's columns, and decides how unmatched names are handled. */
final class ColumnFields implements Function<ColumnPath, JsonField> {
  /** Beyond this many, unknown fields are still reported, but not just once per file. */
  private static final int MAX_REMEMBERED = 10_000;

  private static final int MAX_REMEMBERED_LENGTH = 1000;

  private final ReadRequest request;
  private final boolean nests;
  private final JsonField[] byColumn;
  private final Map<ColumnPath, JsonField> bySegments = new HashMap<>();
  private final Map<String, JsonField> exact = new HashMap<>();
  private final Map<String, JsonField> folded = new HashMap<>();
  private final Set<String> parents;
  private final Set<JsonField> watchedParents = new HashSet<>();
  private final Map<String, JsonField> unknown = new HashMap<>();

  /** A name under one of these columns would be lost: a flattened one, or an inferred map. */
  private final Set<String> watched = new HashSet<>();

  /** {@code reportsInside} says whether unknown fields inside a column are reported. */
  ColumnFields(ReadRequest request, int[] bases, Predicate<Column> reportsInside, boolean nests) {
    this.request = request;
    this.nests = nests;
    parents =
        request
            .names()
            .parentKeys(request.columns().stream().flatMap(column -> column.sources().stream()));
    byColumn = new JsonField[bases.length];
    int[] structs = ColumnTree.parents(request.columns());
    Set<String> entered = nests ? declaredParents(request) : parents;
    for (int i = 0; i < bases.length; i++) {
      Column column = request.columns().get(i);
      String key = request.names().key(column.source());
      var field =
          new JsonField(
              column.source(),
              bases[i],
              true,
              objects(
                  column,
                  entered.contains(nests ? request.names().key(column.source().quoted()) : key),
                  nests));
      field.parent = structs[i] == ColumnTree.ROOT ? null : byColumn[structs[i]];
      field.hasOtherNames = !column.otherSources().isEmpty();
      byColumn[i] = field;
      if (request.watched().contains(i)) {
        watchedParents.add(field);
      } else if ((nests
              ? column.type() instanceof MapType && !column.isDeclared()
              : !parents.contains(key))
          && request.needed().contains(i)
          && reportsInside.test(column)) {
        watched.add(key);
      }
      for (ColumnPath source : column.sources()) {
        if (nests) {
          bySegments.putIfAbsent(source, field);
        }
        exact.putIfAbsent(source.dotted(), field);
        folded.putIfAbsent(request.names().key(source), field);
      }
    }
  }

  /** Returns the objects that declared columns lie in. A name with a dot in it lies in none. */
  private static Set<String> declaredParents(ReadRequest request) {
    return request.columns().stream()
        .filter(Column::isDeclared)
        .flatMap(column -> column.sources().stream())
        .flatMap(source -> source.ancestors().stream())
        .map(path -> request.names().key(path.quoted()))
        .collect(Collectors.toSet());
  }

  /** Returns whether a declared column takes an object whole, as JSON text or its own type. */
  static boolean takesObjects(Column column) {
    DataType type = column.type();
    return column.origin() == Column.Origin.DECLARED
        && !column.isParent()
        && (type instanceof StringType
            || type instanceof StructType
            || type instanceof MapType
            || type instanceof ArrayType);
  }

  JsonField ofColumn(int column) {
    return byColumn[column];
  }

  /** Makes unknown fields reportable again. */
  void startFile() {
    unknown.values().forEach(field -> field.isUnreported = isReported(field.path, field.parent));
  }

  @Override
  public JsonField apply(ColumnPath path) {
    String name = path.dotted();
    String key = request.names().key(name);
    JsonField field =
        bySegments.getOrDefault(
            path, exact.getOrDefault(name, folded.getOrDefault(key, unknown.get(name))));
    if (field == null) {
      JsonField parent = parentAround(key);
      boolean isReported = isReported(path, parent);
      field = new JsonField(path, CellBatch.DISCARD, false, unknownObjects(key, isReported));
      field.parent = parent;
      field.isUnreported = isReported;
      if (unknown.size() < MAX_REMEMBERED && name.length() < MAX_REMEMBERED_LENGTH) {
        unknown.put(name, field);
      }
    }
    return field;
  }

  /**
   * An unknown object is rescued whole, but is reported by the first key in it that holds a value.
   */
  private JsonField.ObjectUse unknownObjects(String key, boolean isReported) {
    if (parents.contains(key) || (isReported && !request.rescues())) {
      return JsonField.ObjectUse.ENTERED;
    }
    return isReported ? JsonField.ObjectUse.TAKEN : JsonField.ObjectUse.SKIPPED;
  }

  /** Returns the innermost parent column that a name lies in, or null if there is none. */
  private @Nullable JsonField parentAround(String key) {
    JsonField around = null;
    for (int dot = key.indexOf('.');
        dot >= 0 && parents.contains(key.substring(0, dot));
        dot = key.indexOf('.', dot + 1)) {
      JsonField field = folded.get(key.substring(0, dot));
      around = field != null && field.objects == JsonField.ObjectUse.STRUCT ? field : around;
    }
    return around;
  }

  /** Returns whether a column holds an object around the path whole, as a map or as text. */
  private boolean isInTakenObject(ColumnPath path) {
    return path.ancestors().stream()
        .map(above -> folded.get(request.names().key(above)))
        .anyMatch(field -> field != null && field.objects == JsonField.ObjectUse.TAKEN_AND_ENTERED);
  }

  private boolean isReported(ColumnPath path, @Nullable JsonField parent) {
    if (nests && isInTakenObject(path)) {
      return false;
    }
    String key = request.names().key(path);
    return (parent == null ? request.reportsUnknownFields() : watchedParents.contains(parent))
        || (key.indexOf('.') >= 0
            && watched.stream()
                .anyMatch(
                    column -> key.startsWith(column) && key.startsWith(".", column.length())));
  }

  /**
   * A column takes an object that no other column would, if only to refuse it. An inferred column
   * of a flattened schema enters it, to report its keys. A column that enters an object also takes
   * it if its type can hold it, so that pinning a schema changes no value.
   */
  private static JsonField.ObjectUse objects(Column column, boolean holdsOthers, boolean nests) {
    if (column.isParent()) {
      return JsonField.ObjectUse.STRUCT;
    } else if (holdsOthers || (!nests && column.origin() != Column.Origin.DECLARED)) {
      DataType type = column.type();
      boolean holdsObjects =
          type instanceof StringType || type instanceof StructType || type instanceof MapType;
      return holdsObjects ? JsonField.ObjectUse.TAKEN_AND_ENTERED : JsonField.ObjectUse.ENTERED;
    }
    return JsonField.ObjectUse.TAKEN;
  }
}
