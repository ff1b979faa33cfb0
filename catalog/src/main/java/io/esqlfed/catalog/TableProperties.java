package io.esqlfed.catalog;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.schema.Mappings;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.UserText;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;

/** Converts a dataset's definition to and from the properties of a Spark table. */
final class TableProperties {
  private static final String PROVIDER = "esqlfed";

  /** Spark adds these properties by itself, and a definition does not store them. */
  private static final Set<String> SPARK_PROPERTIES =
      Set.of(
          TableCatalog.PROP_OWNER,
          TableCatalog.PROP_EXTERNAL,
          TableCatalog.PROP_IS_MANAGED_LOCATION,
          "table_type");

  /** Matches a later entry of a list, whose {@code //} Spark has collapsed. */
  private static final Pattern MANGLED_ENTRY =
      Pattern.compile(",\\s*(?!file:)[a-z][a-z0-9]+:/(?!/)");

  private TableProperties() {}

  static Map<String, String> of(DatasetDefinition definition) {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put(TableCatalog.PROP_PROVIDER, PROVIDER);
    properties.put("resource", definition.resource());
    definition.description().ifPresent(text -> properties.put(TableCatalog.PROP_COMMENT, text));
    definition
        .settings()
        .asText()
        .forEach((key, value) -> properties.put(propertyName(key), value));
    if (!definition.mappings().equals(Mappings.NONE)) {
      properties.put("mappings", definition.mappings().toJson().toString());
    }
    return properties;
  }

  /** Converts the properties of CREATE TABLE to reader options. */
  static Map<String, String> toOptions(Map<String, String> properties) {
    Map<String, String> options = new LinkedHashMap<>();
    properties.forEach(
        (key, value) -> {
          // Spark passes each of OPTIONS twice, with and without its prefix.
          if (!value.equals(properties.get(TableCatalog.OPTION_PREFIX + key))) {
            add(options, key, value);
          }
        });
    return options;
  }

  private static void add(Map<String, String> options, String property, String value) {
    if (property.equals(TableCatalog.PROP_PROVIDER)) {
      if (!value.equalsIgnoreCase(PROVIDER)) {
        throw new SettingException(
            "This catalog holds only tables USING esqlfed, not USING %s. The option format names the files' format"
                .formatted(UserText.shown(value)),
            "format");
      }
    } else if (!SPARK_PROPERTIES.contains(property)) {
      if (property.equals(TableCatalog.PROP_LOCATION) && MANGLED_ENTRY.matcher(value).find()) {
        throw new SettingException(
            "LOCATION takes one path or pattern. Give a list as the option resource", "resource");
      }
      String key = optionName(property);
      String earlier = options.put(key, value);
      if (earlier != null && !earlier.equals(value)) {
        throw new SettingException(key + " is given twice, with different values", key);
      }
    }
  }

  /** The setting {@code comment} keeps the OPTIONS prefix, since Spark's COMMENT has its name. */
  private static String propertyName(String setting) {
    return setting.equals(TableCatalog.PROP_COMMENT)
        ? TableCatalog.OPTION_PREFIX + setting
        : setting;
  }

  private static String optionName(String property) {
    String key = property.toLowerCase(Locale.ROOT);
    if (key.startsWith(TableCatalog.OPTION_PREFIX)) {
      return key.substring(TableCatalog.OPTION_PREFIX.length());
    }
    return switch (key) {
      case TableCatalog.PROP_LOCATION -> "resource";
      case TableCatalog.PROP_COMMENT -> "description";
      default -> key;
    };
  }

  /** The namespace overrides the data source in the {@code definition} option, often a copy. */
  static void setDataSource(String dataSource, Map<String, String> options) {
    String named = options.put("data_source", dataSource);
    if (named != null && !named.equals(dataSource)) {
      throw new SettingException(
          "data_source is '%s', but the table's namespace is '%s'"
              .formatted(UserText.shown(named), dataSource),
          "data_source");
    }
  }

  /** Applies CREATE TABLE's column list, which is the whole schema, and its PARTITIONED BY. */
  static DatasetDefinition withColumns(
      DatasetDefinition definition, StructType columns, Transform[] partitions) {
    // A listed column with the name of a folder's key is that key, whether or not it is named here.
    if (Arrays.stream(partitions).anyMatch(transform -> !transform.name().equals("identity"))) {
      throw new SettingException(
          "PARTITIONED BY takes only plain columns. Tie folders to a column's time with partition_spec",
          "partition_spec");
    }
    return columns.isEmpty()
        ? definition
        : definition.withMappings(definition.mappings().listedAs(columns));
  }

  static DatasetDefinition alter(DatasetDefinition definition, TableChange... changes) {
    Map<String, String> options = new LinkedHashMap<>();
    Set<String> removed = new HashSet<>();
    for (TableChange change : changes) {
      if (change instanceof TableChange.SetProperty set) {
        add(options, set.property(), set.value());
      } else if (change instanceof TableChange.RemoveProperty remove) {
        removed.add(optionName(remove.property()));
      } else {
        throw new SettingException(
            "A dataset's columns follow its files and mappings. Change them with ALTER TABLE ... SET TBLPROPERTIES (mappings = '...')",
            "mappings");
      }
    }
    // COMMENT ON TABLE ... IS NULL arrives as an empty comment.
    if (options.remove("description", "")) {
      removed.add("description");
    }
    return definition.changed(options, removed);
  }
}
