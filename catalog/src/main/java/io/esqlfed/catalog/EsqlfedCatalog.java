package io.esqlfed.catalog;

import io.esqlfed.EsqlfedException;
import io.esqlfed.catalog.TableNames.Stored;
import io.esqlfed.catalog.store.Inventory;
import io.esqlfed.catalog.store.NameTakenException;
import io.esqlfed.catalog.store.Names;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.setting.SettingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shows each dataset to Spark as a table in the namespace of its data source.
 *
 * <p>Spark 3.5 demands the overloads that take a {@link StructType}, and later versions reach only
 * those that take columns, so both are here.
 */
public final class EsqlfedCatalog extends DataSourceNamespaces
    implements StagingTableCatalog, FunctionCatalog {
  private static final Logger LOG = LoggerFactory.getLogger(EsqlfedCatalog.class);

  @Override
  public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
    TableNames names = names();
    String source = namespace.length == 0 ? null : dataSource(names, namespace);
    Inventory<DatasetDefinition> all = names.store().datasets();
    all.unreadable().values().forEach(error -> LOG.warn(error.getMessage()));
    return all.readable().entrySet().stream()
        .filter(entry -> source == null || entry.getValue().dataSource().equals(source))
        .map(entry -> Identifier.of(new String[] {entry.getValue().dataSource()}, entry.getKey()))
        .toArray(Identifier[]::new);
  }

  @Override
  public Table loadTable(Identifier identifier) throws NoSuchTableException {
    return names().table(identifier).orElseThrow(() -> new NoSuchTableException(identifier));
  }

  @Override
  public boolean tableExists(Identifier identifier) {
    return names().isStored(identifier);
  }

  @Override
  public void invalidateTable(Identifier identifier) {
    names()
        .datasetTable(identifier)
        .ifPresent(table -> DatasetFiles.invalidate(table.definition()));
  }

  @Override
  public Table createTable(
      Identifier identifier,
      Column[] columns,
      Transform[] partitions,
      Map<String, String> properties)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    return createTable(identifier, struct(columns), partitions, properties);
  }

  @Override
  public Table createTable(
      Identifier identifier,
      StructType schema,
      Transform[] partitions,
      Map<String, String> properties)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    TableNames names = names();
    Names.check("dataset", identifier.name());
    try (var unused = names.store().lock()) {
      requireAbsent(names, identifier);
      DatasetDefinition definition = define(names, identifier, schema, partitions, properties);
      names.store().createDataset(identifier.name(), definition);
      return names.table(new Stored(identifier.name(), definition));
    } catch (NameTakenException e) {
      throw new TableAlreadyExistsException(identifier);
    }
  }

  private static void requireAbsent(TableNames names, Identifier identifier)
      throws TableAlreadyExistsException {
    if (names.isStored(identifier)) {
      throw new TableAlreadyExistsException(identifier);
    }
  }

  @Override
  public StagedTable stageCreate(
      Identifier identifier,
      Column[] columns,
      Transform[] partitions,
      Map<String, String> properties)
      throws TableAlreadyExistsException {
    return stageCreate(identifier, struct(columns), partitions, properties);
  }

  @Override
  public StagedTable stageCreate(
      Identifier identifier,
      StructType schema,
      Transform[] partitions,
      Map<String, String> properties)
      throws TableAlreadyExistsException {
    requireAbsent(names(), identifier);
    return new StagedDataset(
        identifier.name(), schema, () -> createTable(identifier, schema, partitions, properties));
  }

  @Override
  public StagedTable stageReplace(
      Identifier identifier,
      Column[] columns,
      Transform[] partitions,
      Map<String, String> properties) {
    return stageReplace(identifier, struct(columns), partitions, properties);
  }

  @Override
  public StagedTable stageReplace(
      Identifier identifier,
      StructType schema,
      Transform[] partitions,
      Map<String, String> properties) {
    return stage(identifier, schema, partitions, properties, true);
  }

  @Override
  public StagedTable stageCreateOrReplace(
      Identifier identifier,
      Column[] columns,
      Transform[] partitions,
      Map<String, String> properties) {
    return stageCreateOrReplace(identifier, struct(columns), partitions, properties);
  }

  @Override
  public StagedTable stageCreateOrReplace(
      Identifier identifier,
      StructType schema,
      Transform[] partitions,
      Map<String, String> properties) {
    return stage(identifier, schema, partitions, properties, false);
  }

  /** Checks that depend on the store run at the commit, under the lock. */
  private StagedTable stage(
      Identifier identifier,
      StructType schema,
      Transform[] partitions,
      Map<String, String> properties,
      boolean mustExist) {
    TableNames names = names();
    String name = identifier.name();
    Names.check("dataset", name);
    return new StagedDataset(
        name,
        schema,
        () -> {
          try (var unused = names.store().lock()) {
            if (mustExist && !names.isStored(identifier)) {
              throw new NoSuchTableException(identifier);
            }
            names
                .store()
                .putDataset(name, define(names, identifier, schema, partitions, properties));
          }
        });
  }

  /** If the identifier has no namespace, a replaced dataset keeps its data source. */
  private static DatasetDefinition define(
      TableNames names,
      Identifier identifier,
      StructType schema,
      Transform[] partitions,
      Map<String, String> properties)
      throws NoSuchNamespaceException {
    Map<String, String> options = TableProperties.toOptions(properties);
    Optional<String> present =
        names.store().findDataset(identifier.name()).map(DatasetDefinition::dataSource);
    if (identifier.namespace().length == 0) {
      String source = present.orElse(DatasetDefinition.DEFAULT_DATA_SOURCE);
      return TableProperties.withColumns(DatasetDefinition.of(options, source), schema, partitions);
    }
    String source = dataSource(names, identifier.namespace());
    if (present.isPresent() && !present.get().equals(source)) {
      throw new SettingException(
          "Dataset names are unique in a catalog, and data source '%s' already has '%s'"
              .formatted(present.get(), identifier.name()),
          "name");
    }
    TableProperties.setDataSource(source, options);
    return TableProperties.withColumns(DatasetDefinition.of(options), schema, partitions);
  }

  @Override
  public Table alterTable(Identifier identifier, TableChange... changes)
      throws NoSuchTableException {
    TableNames names = names();
    try (var unused = names.store().lock()) {
      Stored old = names.stored(identifier).orElseThrow(() -> new NoSuchTableException(identifier));
      Stored altered = new Stored(old.name(), TableProperties.alter(old.definition(), changes));
      names.store().putDataset(altered.name(), altered.definition());
      return names.table(altered);
    }
  }

  @Override
  public boolean dropTable(Identifier identifier) {
    TableNames names = names();
    try (var unused = names.store().lock()) {
      boolean exists = names.isStored(identifier);
      if (exists) {
        names.store().deleteDatasets(List.of(names.fold(identifier.name())));
      }
      return exists;
    }
  }

  @Override
  public boolean purgeTable(Identifier identifier) {
    throw new EsqlfedException("esqlfed never deletes data files. Drop the dataset without PURGE");
  }

  @Override
  public void renameTable(Identifier from, Identifier to)
      throws NoSuchTableException, TableAlreadyExistsException {
    TableNames names = names();
    try (var unused = names.store().lock()) {
      Stored old = names.stored(from).orElseThrow(() -> new NoSuchTableException(from));
      String source = targetDataSource(names, to).orElse(old.definition().dataSource());
      names.store().moveDataset(old.name(), to.name(), source);
    } catch (NameTakenException e) {
      throw new TableAlreadyExistsException(to);
    }
    names.store().moveIndex(names.fold(from.name()), to.name());
  }

  private Optional<String> targetDataSource(TableNames names, Identifier to) {
    // Spark leaves the catalog's own name at the front of the new one.
    List<String> namespace = new ArrayList<>(List.of(to.namespace()));
    boolean mayBeCatalog = namespace.size() > 1 || names.dataSource(to.namespace()).isEmpty();
    if (!namespace.isEmpty() && mayBeCatalog && namespace.get(0).equalsIgnoreCase(name())) {
      namespace.remove(0);
    }
    return namespace.isEmpty()
        ? Optional.empty()
        : Optional.of(names.fold(String.join(".", namespace)));
  }

  /** An empty list keeps Spark's usual error for a mistyped function after {@code USE fed}. */
  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return new Identifier[0];
  }

  @Override
  public UnboundFunction loadFunction(Identifier identifier) throws NoSuchFunctionException {
    throw new NoSuchFunctionException(identifier);
  }

  private static StructType struct(Column[] columns) {
    return new StructType(
        Arrays.stream(columns)
            .map(column -> DataTypes.createStructField(column.name(), column.dataType(), true))
            .toArray(StructField[]::new));
  }
}
