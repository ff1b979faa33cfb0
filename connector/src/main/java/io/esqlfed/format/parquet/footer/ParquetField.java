package io.esqlfed.format.parquet.footer;

import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** A node of a file's schema, with Parquet's wrappers around lists and maps taken away. */
public sealed interface ParquetField {
  String name();

  /** The lowest definition level at which it is not null. */
  int definedAt();

  List<ParquetField> children();

  /** Its Spark type. */
  default DataType type() {
    return typeWith(false);
  }

  /** The type of a vector that holds its values as they are stored. */
  default DataType rawType() {
    return typeWith(true);
  }

  private DataType typeWith(boolean isRaw) {
    if (this instanceof Leaf leaf) {
      return isRaw ? leaf.stored().rawType() : leaf.stored().type();
    } else if (this instanceof Variant && !isRaw) {
      return DataTypes.StringType;
    } else if (!(this instanceof Repeated)) {
      return DataTypes.createStructType(
          children().stream()
              .map(child -> DataTypes.createStructField(child.name(), child.typeWith(isRaw), true))
              .toList());
    }
    DataType first = children().get(0).typeWith(isRaw);
    return children().size() == 1
        ? DataTypes.createArrayType(first)
        : DataTypes.createMapType(first, children().get(1).typeWith(isRaw));
  }

  /**
   * A field that has chunks.
   *
   * @param repetition how many lists and maps it lies in
   * @param index its place among the leaves, and so among a row group's chunks
   */
  record Leaf(
      String name,
      int definedAt,
      int repetition,
      int index,
      LeafType stored,
      boolean hasOptionalParent)
      implements ParquetField {
    @Override
    public List<ParquetField> children() {
      return List.of();
    }
  }

  /** Named fields, of which there is at least one. */
  record Struct(String name, int definedAt, List<ParquetField> children) implements ParquetField {}

  /**
   * A VARIANT, which is stored as a struct and read as JSON text.
   *
   * @param maxDepth how deep its values may nest
   */
  record Variant(String name, int definedAt, List<ParquetField> children, int maxDepth)
      implements ParquetField {}

  /**
   * A list, whose child is its element, or a map, whose children are its key and value. It has an
   * entry where the definition level is above {@link #definedAt}.
   */
  record Repeated(String name, int definedAt, List<ParquetField> children) implements ParquetField {
    public boolean isMap() {
      return children.size() == 2;
    }
  }
}
