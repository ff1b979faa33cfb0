package io.esqlfed.spark;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.dataset.Settings;
import io.esqlfed.schema.ColumnZone;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.hadoop.HadoopStorage;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;

/** Reads the settings of a Spark session that affect datasets. */
public final class SessionSettings {
  private SessionSettings() {}

  /** Returns the storage of the default data source, which uses the cluster's configuration. */
  static Storage clusterStorage(SparkSession session, DatasetDefinition definition) {
    return HadoopStorage.of(
        hadoopConfiguration(session), definition.find(Settings.REGION).orElse(null));
  }

  /** Returns the storage of checkpoints and stored schemas, which is never a data source's. */
  static Storage stateStorage(SparkSession session) {
    return HadoopStorage.of(hadoopConfiguration(session), (String) null);
  }

  /**
   * Returns the cluster's Hadoop settings, overridden by the session's. A copy takes milliseconds,
   * so one is made only if the session has any. The result must not be changed.
   */
  public static Configuration hadoopConfiguration(SparkSession session) {
    Map<String, String> overrides = new HashMap<>();
    for (var settings = session.conf().getAll().iterator(); settings.hasNext(); ) {
      var setting = settings.next();
      if (!setting._1().startsWith("spark.")) {
        overrides.put(setting._1(), setting._2());
      }
    }
    Configuration cluster = session.sparkContext().hadoopConfiguration();
    if (overrides.isEmpty()) {
      return cluster;
    }
    var copy = new Configuration(cluster);
    overrides.forEach(copy::set);
    return copy;
  }

  static Limits limits(SparkSession session) {
    return Limits.from(key -> Optional.ofNullable(session.conf().get(key, null)));
  }

  /** Ignores Spark's default, which is EXCEPTION on 3.5 and CORRECTED from 4.0. */
  static RebaseModes rebaseModes(SparkSession session) {
    return RebaseModes.from(key -> Optional.ofNullable(session.conf().get(key, null)));
  }

  static ZoneId timeZone(SparkSession session) {
    String id = session.conf().get("spark.sql.session.timeZone");
    return ColumnZone.parseId(id)
        .orElseThrow(
            () -> new EsqlfedException("spark.sql.session.timeZone is not a valid zone:  " + id));
  }

  public static NameMatching nameMatching(SparkSession session) {
    return Boolean.parseBoolean(session.conf().get("spark.sql.caseSensitive").strip())
        ? NameMatching.EXACT
        : NameMatching.IGNORE_CASE;
  }
}
