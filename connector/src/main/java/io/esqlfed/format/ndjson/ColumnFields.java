package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.schema.Column;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Matches dotted names to a scan's columns, and decides how unmatched names are handled. */
final class ColumnFields implements Function<ColumnPath, JsonField> {
  /** Beyond this many, unknown fields are still reported, but not just once per file. */
  private static final int MAX_REMEMBERED = 10_000;

  private static final int MAX_REMEMBERED_LENGTH = 1000;

  private final ReadRequest request;
  private final JsonField[] byColumn;
  private final Map<String, JsonField> exact = new HashMap<>();
  private final Map<String, JsonField> folded = new HashMap<>();
  private final Set<String> parents;
  private final Map<String, JsonField> unknown = new HashMap<>();

  /** These needed columns have no columns under them, so an object in one would be lost. */
  private final Set<String> watched = new HashSet<>();

  /** {@code reportsInside} says whether unknown fields inside a column are reported. */
  ColumnFields(ReadRequest request, int[] bases, Predicate<Column> reportsInside) {
    this.request = request;
    parents = request.names().parentKeys(request.columns().stream().map(Column::source));
    byColumn = new JsonField[bases.length];
    for (int i = 0; i < bases.length; i++) {
      Column column = request.columns().get(i);
      boolean isParent = parents.contains(request.names().key(column.source()));
      byColumn[i] =
          new JsonField(column.source(), bases[i], true, objects(column, isParent), false);
      if (!isParent && request.needed().contains(i) && reportsInside.test(column)) {
        watched.add(request.names().key(column.source()));
      }
      exact.putIfAbsent(column.source().dotted(), byColumn[i]);
      folded.putIfAbsent(request.names().key(column.source()), byColumn[i]);
    }
  }

  /** Returns whether a declared column takes an object whole, as JSON text or its own type. */
  static boolean takesObjects(Column column) {
    DataType type = column.type();
    return column.origin() == Column.Origin.DECLARED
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
    unknown.values().forEach(field -> field.isUnreported = isReported(field.path.dotted()));
  }

  @Override
  public JsonField apply(ColumnPath path) {
    String name = path.dotted();
    String key = request.names().key(name);
    JsonField field = exact.getOrDefault(name, folded.getOrDefault(key, unknown.get(name)));
    if (field == null) {
      boolean isReported = isReported(name);
      boolean enters = isReported || parents.contains(key);
      var objects = enters ? JsonField.ObjectUse.ENTERED : JsonField.ObjectUse.SKIPPED;
      field = new JsonField(path, CellBatch.DISCARD, false, objects, false);
      field.isUnreported = isReported;
      if (unknown.size() < MAX_REMEMBERED && name.length() < MAX_REMEMBERED_LENGTH) {
        unknown.put(name, field);
      }
    }
    return field;
  }

  private boolean isReported(String name) {
    String key = request.names().key(name);
    return request.reportsUnknownFields()
        || (key.indexOf('.') >= 0
            && watched.stream()
                .anyMatch(
                    column -> key.startsWith(column) && key.startsWith(".", column.length())));
  }

  /**
   * A declared column takes an object that no other column would, if only to refuse it. Any other
   * column takes one if its type can hold it, so that pinning a schema changes no value.
   */
  private static JsonField.ObjectUse objects(Column column, boolean isParent) {
    if (isParent || column.origin() != Column.Origin.DECLARED) {
      DataType type = column.type();
      boolean holdsObjects =
          type instanceof StringType || type instanceof StructType || type instanceof MapType;
      return holdsObjects ? JsonField.ObjectUse.TAKEN_AND_ENTERED : JsonField.ObjectUse.ENTERED;
    }
    return JsonField.ObjectUse.TAKEN;
  }
}
