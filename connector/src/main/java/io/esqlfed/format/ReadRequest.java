package io.esqlfed.format;

import io.esqlfed.filter.Predicate;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnTree;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.DataType;

/**
 * Describes what a scan needs from the files.
 *
 * @param columns lists every file column, whether or not the query needs it
 * @param needed holds the indexes of the columns that the query reads
 * @param tested holds those of them that a filter or NOT NULL reads, before any output is read
 * @param pruned holds the types of columns whose arrays or maps are read with only some fields
 * @param checksAll is true if every other column that {@link RecordSource#canFail} is read too
 * @param filter lets a source skip rows that cannot match it, though the source need not
 * @param watched holds the parents, and perhaps {@link ColumnTree#ROOT}, in which a non-null field
 *     that matches no column is reported
 * @param rescues is true if {@link RecordSource#rescue} will be called. Every field is then
 *     watched.
 */
public record ReadRequest(
    List<Column> columns,
    Set<Integer> needed,
    Set<Integer> tested,
    Map<Integer, DataType> pruned,
    boolean checksAll,
    Predicate filter,
    NameMatching names,
    Set<Integer> watched,
    boolean rescues)
    implements Serializable {

  /** Returns the name that each column has in the files. */
  public List<String> sources() {
    return columns.stream().map(column -> column.source().dotted()).toList();
  }

  /** Returns the type of the vector that a column is read into. */
  public DataType typeOf(int column) {
    return pruned.getOrDefault(column, columns.get(column).type());
  }

  /** Returns whether unknown fields are reported at the top level of a record. */
  public boolean reportsUnknownFields() {
    return watched.contains(ColumnTree.ROOT);
  }
}
