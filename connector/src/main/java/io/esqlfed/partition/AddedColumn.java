package io.esqlfed.partition;

import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Describes a column that a setting adds to the table, and that no file has. */
public record AddedColumn(String name, Content content) implements Serializable {
  public enum Content {
    RESCUED("rescued_column"),
    CORRUPT_RECORD("corrupt_record_column, or Spark's columnNameOfCorruptRecord,"),
    FILE("file_column");

    /** This names the settings that give such a column its name, for a message. */
    final String namedBy;

    Content(String namedBy) {
      this.namedBy = namedBy;
    }
  }

  public DataType type() {
    return content == Content.FILE
        ? FileField.structOf(FileField.OWN_COLUMN)
        : DataTypes.StringType;
  }

  /** Returns whether the column, or the struct that it is a field of, has this one's name. */
  public boolean hasNameOf(Column column, NameMatching names) {
    return names.key(name).equals(names.key(column.path().segments().get(0)));
  }
}
