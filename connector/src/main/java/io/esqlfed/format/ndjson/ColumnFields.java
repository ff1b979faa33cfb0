package io.esqlfed.format.ndjson;

import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.schema.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Matches dotted names to a scan's columns, and says what becomes of the names that match none. */
final class ColumnFields implements Function<String, Field> {
  /** Past this many, unknown fields are still reported, but no longer once for each file. */
  private static final int MAX_REMEMBERED = 10_000;

  private static final int MAX_REMEMBERED_LENGTH = 1000;

  private final ReadRequest request;
  private final Field[] byColumn;
  private final Map<String, Field> exact = new HashMap<>();
  private final Map<String, Field> folded = new HashMap<>();
  private final Set<String> parents = new HashSet<>();
  private final Map<String, Field> unknown = new HashMap<>();

  /** The needed columns that have no columns under them, so that an object in one would be lost. */
  private final Set<String> watched = new HashSet<>();

  /** The test says of a column whether unknown fields inside it are reported when it is read. */
  ColumnFields(ReadRequest request, int[] bases, Predicate<Column> reportsInside) {
    this.request = request;
    request.sources().forEach(source -> parents.addAll(parents(request.names().key(source))));
    byColumn = new Field[bases.length];
    for (int i = 0; i < bases.length; i++) {
      Column column = request.columns().get(i);
      boolean isParent = isParent(column);
      Field.ObjectUse objects = objects(column, isParent);
      byColumn[i] =
          new Field(
              column.source(),
              bases[i],
              true,
              objects,
              objects == Field.ObjectUse.ENTERED
                  && !isParent
                  && column.type() instanceof StringType);
      if (!isParent && request.needed().contains(i) && reportsInside.test(column)) {
        watched.add(request.names().key(column.source()));
      }
      exact.putIfAbsent(column.source(), byColumn[i]);
      folded.putIfAbsent(request.names().key(column.source()), byColumn[i]);
    }
  }

  /** The names that a dotted name lies under: {@code a} and {@code a.b} for {@code a.b.c}. */
  static List<String> parents(String name) {
    List<String> parents = new ArrayList<>();
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      parents.add(name.substring(0, dot));
    }
    return parents;
  }

  /** Whether a declared column takes an object whole, as JSON text or as its own type. */
  static boolean takesObjects(Column column) {
    DataType type = column.type();
    return column.origin() == Column.Origin.DECLARED
        && (type instanceof StringType
            || type instanceof StructType
            || type instanceof MapType
            || type instanceof ArrayType);
  }

  /** Whether other columns read the members of this one's objects. */
  boolean isParent(Column column) {
    return parents.contains(request.names().key(column.source()));
  }

  Field ofColumn(int column) {
    return byColumn[column];
  }

  /** Has unknown fields reported anew. */
  void startFile() {
    unknown.values().forEach(field -> field.isUnreported = isReported(field.name));
  }

  @Override
  public Field apply(String name) {
    String key = request.names().key(name);
    Field field = exact.getOrDefault(name, folded.getOrDefault(key, unknown.get(name)));
    if (field == null) {
      boolean isReported = isReported(name);
      boolean enters = isReported || parents.contains(key);
      field =
          new Field(
              name,
              CellBatch.DISCARD,
              false,
              enters ? Field.ObjectUse.ENTERED : Field.ObjectUse.SKIPPED,
              false);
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
   * A declared column takes an object that no other column would, if only to refuse it. A column
   * with others under it takes one by its type alone, so that declaring it changes nothing.
   */
  private static Field.ObjectUse objects(Column column, boolean isParent) {
    if (isParent) {
      DataType type = column.type();
      boolean holdsObjects =
          type instanceof StringType || type instanceof StructType || type instanceof MapType;
      return holdsObjects ? Field.ObjectUse.TAKEN_AND_ENTERED : Field.ObjectUse.ENTERED;
    }
    return column.origin() == Column.Origin.DECLARED
        ? Field.ObjectUse.TAKEN
        : Field.ObjectUse.ENTERED;
  }
}
