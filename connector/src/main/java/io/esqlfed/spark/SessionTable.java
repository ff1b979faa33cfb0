package io.esqlfed.spark;

import io.esqlfed.dataset.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Supports {@code CREATE TABLE ... USING esqlfed} in Spark 4's session catalog. */
final class SessionTable {
  private static final String OPTION_PREFIX = "option.";

  private SessionTable() {}

  /** Returns whether these are a table's properties rather than a reader's options. */
  static boolean describes(Map<String, String> properties) {
    return properties.containsKey("provider") && properties.containsKey("owner");
  }

  /** Spark passes its own map type while it creates the table, and a plain map ever after. */
  static boolean isBeingCreated(Map<String, String> properties) {
    return describes(properties) && properties instanceof CaseInsensitiveStringMap;
  }

  /**
   * Returns the reader options among the properties: OPTIONS, and settings given as TBLPROPERTIES.
   * The bare {@code comment} is the table's own, and without a location the path is one that Spark
   * made up.
   */
  static Map<String, String> readerOptions(Map<String, String> properties) {
    Map<String, String> options = new HashMap<>();
    properties.forEach(
        (key, value) -> {
          if (key.startsWith(OPTION_PREFIX)) {
            options.putIfAbsent(key.substring(OPTION_PREFIX.length()), value);
          } else if (isSetting(key) || (key.equals("path") && properties.containsKey("location"))) {
            options.put(key, value);
          }
        });
    return options;
  }

  private static boolean isSetting(String key) {
    return Settings.ALL.stream()
        .anyMatch(setting -> !setting.equals(Settings.COMMENT) && setting.key().equals(key));
  }

  /** Omits unlisted partition columns, since Spark refuses to create a table that adds any. */
  record Draft(StructType schema) implements Table {
    @Override
    public String name() {
      return "esqlfed";
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of();
    }
  }
}
