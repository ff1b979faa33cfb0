package io.esqlfed.format;

import io.esqlfed.filter.Predicate;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * What a scan asks of the files.
 *
 * @param columns every column that files fill, whether or not the query needs it
 * @param needed the indexes of the columns that the query reads
 * @param checksAll whether every other column that {@link RecordSource#canFail} is read too
 * @param filter over column names. A source may pass over rows that cannot match it, and need not.
 * @param reportsUnknownFields whether a field that holds a value and matches no column is a problem
 */
public record ReadRequest(
    List<Column> columns,
    Set<Integer> needed,
    boolean checksAll,
    Predicate filter,
    NameMatching names,
    boolean reportsUnknownFields)
    implements Serializable {

  /** What files call each of the columns. */
  public List<String> sources() {
    return columns.stream().map(column -> column.source().dotted()).toList();
  }
}
