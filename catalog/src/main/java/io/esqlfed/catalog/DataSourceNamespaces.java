package io.esqlfed.catalog;

import static io.esqlfed.dataset.DatasetDefinition.DEFAULT_DATA_SOURCE;

import io.esqlfed.catalog.source.Author;
import io.esqlfed.catalog.store.InUseException;
import io.esqlfed.catalog.store.NameTakenException;
import io.esqlfed.setting.SettingException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NonEmptyNamespaceException;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Implements the namespace half of the catalog, in which each data source is a namespace. */
abstract class DataSourceNamespaces implements SupportsNamespaces {
  private String name = "";
  private CatalogLocation location = new CatalogLocation(null, null);

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    this.name = name;
    this.location = CatalogLocation.of(options, "");
  }

  @Override
  public String name() {
    return name;
  }

  /** Opens the store anew on each call, so that it follows the session's settings. */
  final TableNames names() {
    SparkSession session = SparkSession.active();
    return new TableNames(name, location.open(session), session);
  }

  static String dataSource(TableNames names, String[] namespace) throws NoSuchNamespaceException {
    return names.dataSource(namespace).orElseThrow(() -> new NoSuchNamespaceException(namespace));
  }

  @Override
  public String[][] listNamespaces() {
    return Stream.concat(Stream.of(DEFAULT_DATA_SOURCE), names().store().dataSourceNames().stream())
        .map(source -> new String[] {source})
        .toArray(String[][]::new);
  }

  @Override
  public String[][] listNamespaces(String[] namespace) throws NoSuchNamespaceException {
    if (namespace.length == 0) {
      return listNamespaces();
    }
    dataSource(names(), namespace);
    return new String[0][];
  }

  /** The empty namespace exists, because {@code USE fed} selects it. It holds every dataset. */
  @Override
  public boolean namespaceExists(String[] namespace) {
    return namespace.length == 0 || names().dataSource(namespace).isPresent();
  }

  @Override
  public Map<String, String> loadNamespaceMetadata(String[] namespace)
      throws NoSuchNamespaceException {
    if (namespace.length == 0) {
      return Map.of();
    }
    TableNames names = names();
    String source = dataSource(names, namespace);
    return source.equals(DEFAULT_DATA_SOURCE)
        ? Map.of(PROP_COMMENT, "The cluster's own storage configuration")
        : NamespaceProperties.of(names.store().dataSource(source));
  }

  @Override
  public void createNamespace(String[] namespace, Map<String, String> properties)
      throws NamespaceAlreadyExistsException {
    if (namespace.length != 1) {
      throw new SettingException(
          "A data source's name has one part; got '" + String.join(".", namespace) + "'", "name");
    }
    if (namespace[0].equals(DEFAULT_DATA_SOURCE)) {
      throw new NamespaceAlreadyExistsException(namespace);
    }
    try {
      names()
          .store()
          .createDataSource(namespace[0], NamespaceProperties.toJson(properties), Author.DRIVER);
    } catch (NameTakenException e) {
      throw new NamespaceAlreadyExistsException(namespace);
    }
  }

  @Override
  public void alterNamespace(String[] namespace, NamespaceChange... changes)
      throws NoSuchNamespaceException {
    TableNames names = names();
    names
        .store()
        .alterDataSource(
            dataSource(names, namespace), old -> NamespaceProperties.alter(old, changes));
  }

  @Override
  public boolean dropNamespace(String[] namespace, boolean cascade)
      throws NonEmptyNamespaceException {
    TableNames names = names();
    try (var unused = names.store().lock()) {
      String source = names.dataSource(namespace).orElse(null);
      if (source == null) {
        return false;
      }
      if (cascade) {
        names.store().deleteDataSourceAndDatasets(source);
      } else {
        names.store().deleteDataSources(List.of(source));
      }
      return true;
    } catch (InUseException e) {
      throw new NonEmptyNamespaceException(namespace);
    }
  }
}
