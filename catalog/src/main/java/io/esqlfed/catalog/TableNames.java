package io.esqlfed.catalog;

import static io.esqlfed.dataset.DatasetDefinition.DEFAULT_DATA_SOURCE;

import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.catalog.store.UnreadableException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.spark.DatasetAccess;
import io.esqlfed.spark.DatasetTable;
import io.esqlfed.spark.Inspection;
import io.esqlfed.spark.SessionSettings;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;

/** Resolves SQL names of the form {@code [data source.](dataset|resource)[.inspection]}. */
record TableNames(String catalog, Definitions store, SparkSession session) {
  record Stored(String name, DatasetDefinition definition) {}

  /** Stored names are lower case, so lowering the given name is enough to ignore case. */
  static String fold(String name, SparkSession session) {
    boolean exact = SessionSettings.nameMatching(session) == NameMatching.EXACT;
    return exact ? name : name.toLowerCase(Locale.ROOT);
  }

  String fold(String name) {
    return fold(name, session);
  }

  /** Returns the data source that a namespace names, if it exists. */
  Optional<String> dataSource(String[] namespace) {
    return namespace.length == 1
        ? Optional.of(fold(namespace[0])).filter(store::hasDataSource)
        : Optional.empty();
  }

  Optional<Stored> stored(Identifier identifier) {
    String[] namespace = identifier.namespace();
    if (namespace.length > 1) {
      return Optional.empty();
    }
    String name = fold(identifier.name());
    return store
        .findDataset(name)
        .filter(found -> namespace.length == 0 || found.dataSource().equals(fold(namespace[0])))
        .map(found -> new Stored(name, found));
  }

  /** An unreadable definition counts in any namespace it may be in, so it can be dropped. */
  boolean isStored(Identifier identifier) {
    try {
      return stored(identifier).isPresent();
    } catch (UnreadableException e) {
      return identifier.namespace().length == 0 || e.mayBeIn(fold(identifier.namespace()[0]));
    }
  }

  /** A dataset named {@code files} wins over the inspection that has the same full name. */
  Optional<Table> table(Identifier identifier) {
    Optional<Table> plain = datasetTable(identifier).map(Table.class::cast);
    String[] namespace = identifier.namespace();
    Optional<Inspection> inspection = Inspection.named(fold(identifier.name()));
    if (plain.isPresent() || inspection.isEmpty() || namespace.length == 0) {
      return plain;
    }
    int last = namespace.length - 1;
    return datasetTable(Identifier.of(Arrays.copyOf(namespace, last), namespace[last]))
        .map(table -> table.inspect(inspection.get()));
  }

  /** Returns the table of a dataset or a resource, but never an inspection. */
  Optional<DatasetTable> datasetTable(Identifier identifier) {
    // No dataset's name holds a slash.
    return identifier.name().contains("/")
        ? resource(identifier)
        : stored(identifier).map(this::table);
  }

  /** The table can be described and altered even when its files are gone. No file is read. */
  DatasetTable table(Stored stored) {
    DatasetDefinition definition = stored.definition();
    return new DatasetTable(
        String.join(".", catalog, definition.dataSource(), stored.name()),
        new DatasetAccess(
            definition, () -> store.storage(definition), session, store.indexFolder(stored.name())),
        TableProperties.of(definition));
  }

  private Optional<DatasetTable> resource(Identifier identifier) {
    String[] namespace = identifier.namespace();
    return (namespace.length == 0 ? Optional.of(DEFAULT_DATA_SOURCE) : dataSource(namespace))
        .map(
            source ->
                DatasetDefinition.of(Map.of("data_source", source, "resource", identifier.name())))
        .map(
            definition ->
                new DatasetTable(
                    identifier.name(),
                    new DatasetAccess(
                        definition,
                        () -> store.storage(definition),
                        session,
                        store.indexFolder(definition.dataSource(), definition.resource()))));
  }
}
