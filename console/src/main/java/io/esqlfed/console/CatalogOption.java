package io.esqlfed.console;

import io.esqlfed.EsqlfedException;
import io.esqlfed.catalog.EsqlfedCatalog;
import io.esqlfed.catalog.source.Keyring;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.console.http.ServedCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Locates and opens the command line's catalog. */
final class CatalogOption {
  static final String HOME_FOLDER = ".esqlfed";
  private static final String KEY_FILE = "key";
  private static final String HADOOP_PREFIX = "spark.hadoop.";
  private static final Pattern REMOTE = Pattern.compile("(?!file:)[a-zA-Z][\\w+.-]*://.*");

  @Option(
      names = "--catalog",
      paramLabel = "DIR",
      description = "The catalog's folder, or any Hadoop path. Default: ~/.esqlfed.")
  @Nullable String given;

  /** Opens the catalog to read it, which writes nothing. */
  ServedCatalog open(Shell shell, SparkConf conf) {
    var hadoop = new Configuration();
    for (var setting : conf.getAllWithPrefix(HADOOP_PREFIX)) {
      hadoop.set(setting._1(), setting._2());
    }
    Path folder = localFolder(shell);
    String location = given != null && REMOTE.matcher(given).matches() ? given : folder.toString();
    Path keyFile = folder.resolve(KEY_FILE);
    return new ServedCatalog(new Definitions(location, keyFile, hadoop), location, keyFile);
  }

  /** Opens the catalog, and makes its key if it has none yet. */
  ServedCatalog create(Shell shell, SparkConf conf) {
    Path folder = localFolder(shell);
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new EsqlfedException(
          "Cannot make the catalog's folder " + folder + "; see --catalog", e);
    }
    ServedCatalog catalog = open(shell, conf);
    Keyring.createKeyFile(catalog.keyFile());
    return catalog;
  }

  /** Returns the settings that make it the session's catalog {@code fed}, and the current one. */
  static Map<String, String> sparkSettings(ServedCatalog catalog) {
    return Map.of(
        "spark.sql.catalog.fed", EsqlfedCatalog.class.getName(),
        "spark.sql.catalog.fed.location", catalog.location(),
        "spark.sql.catalog.fed.key_file", catalog.keyFile().toString(),
        "spark.sql.defaultCatalog", "fed");
  }

  /** The key of a catalog on another store stays on this machine, away from what it protects. */
  private Path localFolder(Shell shell) {
    return given == null || REMOTE.matcher(given).matches()
        ? shell.home().resolve(HOME_FOLDER)
        : Path.of(given.replaceFirst("^file:", "")).toAbsolutePath().normalize();
  }
}
