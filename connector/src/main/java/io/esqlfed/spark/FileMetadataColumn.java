package io.esqlfed.spark;

import io.esqlfed.partition.FileField;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.types.DataType;

/** Describes a hidden struct that holds facts about a row's file. */
record FileMetadataColumn(String name, DataType dataType) implements MetadataColumn {
  static final FileMetadataColumn OWN =
      new FileMetadataColumn(FileField.OWN_COLUMN, FileField.structOf(FileField.OWN_COLUMN));

  @Override
  public String comment() {
    return "The file that the row came from";
  }
}
