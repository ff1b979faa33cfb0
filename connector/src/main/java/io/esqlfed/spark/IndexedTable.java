package io.esqlfed.spark;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.schema.NameMatching;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.IndexAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchIndexException;
import org.apache.spark.sql.connector.catalog.index.SupportsIndex;
import org.apache.spark.sql.connector.catalog.index.TableIndex;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import scala.Option;

/** Translates CREATE INDEX and DROP INDEX. */
interface IndexedTable extends SupportsIndex {
  IndexStatements indexes();

  /**
   * Running the same statement again updates the index. Only other columns under its name are
   * refused.
   */
  @Override
  default void createIndex(
      String name,
      NamedReference[] references,
      Map<NamedReference, Map<String, String>> columnProperties,
      Map<String, String> properties)
      throws IndexAlreadyExistsException {
    if (!properties.isEmpty()
        || columnProperties.values().stream().anyMatch(options -> !options.isEmpty())) {
      throw new EsqlfedException(
          "CREATE INDEX takes no USING and no OPTIONS here. Set index_location on the dataset to choose its folder.");
    }
    List<ColumnPath> columns =
        Stream.of(references).map(column -> ColumnPath.of(column.fieldNames())).distinct().toList();
    List<ColumnPath> existing = indexes().definitions().get(IndexFolder.storedName(name));
    if (existing != null && !keysOf(existing).equals(keysOf(columns))) {
      throw new IndexAlreadyExistsException(name, name(), Option.empty());
    }
    indexes().create(name, columns);
  }

  private static Set<String> keysOf(List<ColumnPath> columns) {
    NameMatching names = SessionSettings.nameMatching(SparkSession.active());
    return columns.stream().map(column -> names.key(column.quoted())).collect(Collectors.toSet());
  }

  @Override
  default void dropIndex(String name) throws NoSuchIndexException {
    if (!indexes().drop(name)) {
      throw new NoSuchIndexException(name, name(), Option.empty());
    }
  }

  @Override
  default boolean indexExists(String name) {
    return indexes().definitions().containsKey(IndexFolder.storedName(name));
  }

  @Override
  default TableIndex[] listIndexes() {
    return indexes().definitions().entrySet().stream()
        .map(
            index ->
                new TableIndex(
                    index.getKey(),
                    "esqlfed",
                    index.getValue().stream()
                        .map(
                            column ->
                                Expressions.column(
                                    column.segments().stream()
                                        .map(PredicateText::quote)
                                        .collect(Collectors.joining("."))))
                        .toArray(NamedReference[]::new),
                    Map.of(),
                    new Properties()))
        .toArray(TableIndex[]::new);
  }
}
