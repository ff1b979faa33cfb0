package io.esqlfed.catalog;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.UserText;
import io.esqlfed.spark.StoredDatasets;
import io.esqlfed.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import scala.collection.Iterator;

/** Gives {@code format("esqlfed")} the stored definitions, with or without a catalog plugin. */
public final class CatalogDatasets implements StoredDatasets {
  private static final String OPTION_PREFIX = "catalog_";
  private static final Pattern PLUGIN = Pattern.compile("spark\\.sql\\.catalog\\.[^.]+");

  @Override
  public DatasetDefinition dataset(
      String name, Map<String, String> catalogOptions, SparkSession session) {
    return locate("The option dataset", catalogOptions, session)
        .open(session)
        .dataset(TableNames.fold(name, session));
  }

  @Override
  public IndexFolder indexFolder(
      String name, Map<String, String> catalogOptions, SparkSession session) {
    return locate("The option dataset", catalogOptions, session)
        .open(session)
        .indexFolder(TableNames.fold(name, session));
  }

  @Override
  public Storage storage(
      DatasetDefinition definition, Map<String, String> catalogOptions, SparkSession session) {
    String neededBy = "data_source '" + UserText.shown(definition.dataSource()) + "'";
    return locate(neededBy, catalogOptions, session).open(session).storage(definition);
  }

  /** Returns the catalog that the options name, or else the session's only one. */
  private static CatalogLocation locate(
      String neededBy, Map<String, String> options, SparkSession session) {
    CatalogLocation given = CatalogLocation.of(options, OPTION_PREFIX);
    if (given.location() != null) {
      return given;
    }
    List<CatalogLocation> catalogs = sessionCatalogs(session);
    if (catalogs.size() != 1) {
      throw new SettingException(
          "%s needs a catalog, and this session has %s. Set the option catalog_location"
              .formatted(neededBy, catalogs.isEmpty() ? "none" : "several"),
          OPTION_PREFIX + CatalogLocation.LOCATION);
    }
    return given.keyFile() == null
        ? catalogs.get(0)
        : new CatalogLocation(catalogs.get(0).location(), given.keyFile());
  }

  private static List<CatalogLocation> sessionCatalogs(SparkSession session) {
    Map<String, String> conf = new HashMap<>();
    for (Iterator<String> keys = session.conf().getAll().keysIterator(); keys.hasNext(); ) {
      String key = keys.next();
      conf.put(key, session.conf().get(key));
    }
    return conf.keySet().stream()
        .filter(PLUGIN.asMatchPredicate())
        .filter(key -> EsqlfedCatalog.class.getName().equals(conf.get(key)))
        .map(
            key ->
                new CatalogLocation(
                    conf.get(key + "." + CatalogLocation.LOCATION),
                    conf.get(key + "." + CatalogLocation.KEY_FILE)))
        .distinct()
        .toList();
  }
}
