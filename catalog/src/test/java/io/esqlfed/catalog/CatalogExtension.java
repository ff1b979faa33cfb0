package io.esqlfed.catalog;

import io.esqlfed.catalog.source.Keyring;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.e2e.SparkExtension;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives a test's session the catalog {@code fed}, with an empty store and a key. */
final class CatalogExtension implements BeforeEachCallback {
  private final SparkExtension spark;

  /** This extension must be registered after {@code spark}. */
  CatalogExtension(SparkExtension spark) {
    this.spark = spark;
  }

  static Map<String, String> settings(String location, Path keyFile) {
    return Map.of(
        "spark.sql.catalog.fed", EsqlfedCatalog.class.getName(),
        "spark.sql.catalog.fed.location", location,
        "spark.sql.catalog.fed.key_file", keyFile.toString());
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    Keyring.createKeyFile(keyFile());
    settings(location(), keyFile()).forEach(spark.session().conf()::set);
  }

  String location() {
    return spark.path("store");
  }

  Path keyFile() {
    return spark.folder().resolve("key");
  }

  Definitions store() {
    return new CatalogLocation(location(), keyFile().toString()).open(spark.session());
  }

  /** Runs statements, with {@code $} as the test's folder, and returns the last one's rows. */
  List<String> sql(String... statements) {
    List<String> rows = List.of();
    for (String statement : statements) {
      rows = spark.rows(statement.replace("$", spark.folder().toString()));
    }
    return rows;
  }

  String failure(String statement) {
    return SparkExtension.failure(() -> sql(statement));
  }
}
