package io.esqlfed.format;

import io.esqlfed.filter.Predicate;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * Describes what a scan needs from the files.
 *
 * @param columns lists every file column, whether or not the query needs it
 * @param needed holds the indexes of the columns that the query reads
 * @param checksAll is true if every other column that {@link RecordSource#canFail} is read too
 * @param filter lets a source skip rows that cannot match it, though the source need not
 * @param reportsUnknownFields is true if a non-null field that matches no column is reported
 */
public record ReadRequest(
    List<Column> columns,
    Set<Integer> needed,
    boolean checksAll,
    Predicate filter,
    NameMatching names,
    boolean reportsUnknownFields)
    implements Serializable {

  /** Returns the name that each column has in the files. */
  public List<String> sources() {
    return columns.stream().map(column -> column.source().dotted()).toList();
  }
}
