package io.esqlfed.spark;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.storage.Storage;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/**
 * Gives reader options access to the catalog's definitions. A {@link java.util.ServiceLoader} finds
 * it, so that the connector does not depend on the catalog.
 *
 * <p>{@code catalogOptions} are the reader options that start with {@code catalog_}.
 */
public interface StoredDatasets {
  DatasetDefinition dataset(String name, Map<String, String> catalogOptions, SparkSession session);

  /** Returns the catalog's folder for the index of a stored dataset. */
  IndexFolder indexFolder(String name, Map<String, String> catalogOptions, SparkSession session);

  /** Returns the storage of a definition whose data source is not the default one. */
  Storage storage(
      DatasetDefinition definition, Map<String, String> catalogOptions, SparkSession session);
}
