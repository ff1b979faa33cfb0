package io.esqlfed.format.parquet.footer;

import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Represents a node of a file's schema, without Parquet's wrappers around lists and maps. */
public sealed interface ParquetField {
  String name();

  /** Returns the lowest definition level at which the field is not null. */
  int definedAt();

  List<ParquetField> children();

  default List<String> childNames() {
    return children().stream().map(ParquetField::name).toList();
  }

  default DataType type() {
    return typeWith(false);
  }

  /** Returns the type of a vector that holds the values as they are stored. */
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
   * Represents a field that has column chunks.
   *
   * @param repetition is the number of lists and maps around it
   * @param index is its position among the leaves, and so among a row group's chunks
   * @param mayMiscountNulls is true under a nullable parent, whose nulls not every writer counts
   */
  record Leaf(
      String name,
      int definedAt,
      int repetition,
      int index,
      LeafType stored,
      boolean mayMiscountNulls)
      implements ParquetField {
    @Override
    public List<ParquetField> children() {
      return List.of();
    }
  }

  /** A struct has at least one field. */
  record Struct(String name, int definedAt, List<ParquetField> children) implements ParquetField {}

  /**
   * A VARIANT is stored as a struct and read as JSON. Its values may nest {@code maxDepth} deep.
   */
  record Variant(String name, int definedAt, List<ParquetField> children, int maxDepth)
      implements ParquetField {}

  /**
   * Represents a list, whose child is its element, or a map, whose children are its key and value.
   * It has an entry where the definition level is above {@link #definedAt}.
   */
  record Repeated(String name, int definedAt, List<ParquetField> children) implements ParquetField {
    public boolean isMap() {
      return children.size() == 2;
    }
  }
}
