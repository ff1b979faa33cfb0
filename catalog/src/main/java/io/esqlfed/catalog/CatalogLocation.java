package io.esqlfed.catalog;

import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.UserText;
import io.esqlfed.spark.SessionSettings;
import io.esqlfed.storage.local.LocalStorage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Locates a catalog and its key. A null location means the Spark warehouse folder. */
record CatalogLocation(@Nullable String location, @Nullable String keyFile) {
  static final String LOCATION = "location";
  static final String KEY_FILE = "key_file";

  /** Parses options whose names are the catalog's own with {@code prefix} in front. */
  static CatalogLocation of(Map<String, String> options, String prefix) {
    List<String> known = List.of(prefix + LOCATION, prefix + KEY_FILE);
    for (String key : options.keySet()) {
      // A mistyped location would otherwise show an empty catalog.
      if (!known.contains(key)) {
        throw new SettingException(
            "Unknown catalog option '%s'; the options are %s"
                .formatted(UserText.shown(key), String.join(" and ", known)),
            key);
      }
    }
    return new CatalogLocation(options.get(prefix + LOCATION), options.get(prefix + KEY_FILE));
  }

  Definitions open(SparkSession session) {
    return new Definitions(
        location != null ? location : session.conf().get("spark.sql.warehouse.dir") + "/esqlfed",
        keyFile == null ? null : Path.of(LocalStorage.INSTANCE.qualify(keyFile)),
        SessionSettings.hadoopConfiguration(session));
  }
}
