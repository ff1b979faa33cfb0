package io.esqlfed.index;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.ColumnPath;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.schema.Column;
import io.esqlfed.setting.Json;
import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Identifies a column, and how its values were read. Statistics hold only for an equal one.
 *
 * @param source is the files' name for it
 * @param type is as Spark's {@code catalogString} writes it
 * @param rules says who chose the type, and how values are written
 * @param isFilled is true if a folder's name may supply its values
 */
public record IndexedColumn(
    ColumnPath path, String source, String type, String rules, boolean isFilled)
    implements Serializable {
  /** Returns one for each of {@link PartitionColumns#columns}. */
  public static List<IndexedColumn> of(PartitionColumns table) {
    return table.columns().stream()
        .map(
            column ->
                new IndexedColumn(
                    column.path(),
                    column.source().dotted(),
                    column.type().catalogString(),
                    column.origin()
                        + " "
                        + new TreeMap<>(column.valueFormats())
                            .entrySet().stream()
                                .map(format -> (int) format.getKey() + ":" + format.getValue())
                                .toList(),
                    column.origin() == Column.Origin.PARTITION_KEY
                        || table.isNamedLikeKey(column.name())))
        .toList();
  }

  /** Returns whether this takes the same part of a record as the other, whatever it makes of it. */
  boolean hasPlaceOf(IndexedColumn other) {
    return path.equals(other.path) && source.equals(other.source) && isParent() == other.isParent();
  }

  private boolean isParent() {
    return type.equals("struct<>");
  }

  public boolean hasBounds() {
    return type.indexOf('<') < 0;
  }

  /** Returns the type of the Parquet columns that hold its bounds. */
  DataType boundType() {
    return switch (type) {
      case "string", "binary" -> DataTypes.BinaryType;
      case "double", "float" -> DataTypes.DoubleType;
      default -> type.startsWith("decimal") ? DataTypes.StringType : DataTypes.LongType;
    };
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object();
    path.segments().forEach(json.putArray("path")::add);
    return json.put("source", source).put("type", type).put("rules", rules).put("filled", isFilled);
  }

  static IndexedColumn parse(JsonNode json) {
    return new IndexedColumn(
        new ColumnPath(Json.list(json.path("path"), JsonNode::asText)),
        json.path("source").asText(),
        json.path("type").asText(),
        json.path("rules").asText(),
        json.path("filled").asBoolean());
  }
}
