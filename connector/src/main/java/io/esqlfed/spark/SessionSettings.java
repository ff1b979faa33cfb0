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

/** What a Spark session says about reading datasets. */
public final class SessionSettings {
  private SessionSettings() {}

  /** The storage of the default data source: the cluster's own configuration. */
  public static Storage clusterStorage(SparkSession session, DatasetDefinition definition) {
    return HadoopStorage.of(
        hadoopConfiguration(session), definition.find(Settings.REGION).orElse(null));
  }

  /**
   * The cluster's Hadoop settings under the session's own. A copy takes milliseconds, so it is made
   * only when the session has any, and the result must not be changed.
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

  /** Only what the user has set: Spark's default is EXCEPTION on 3.5 and CORRECTED from 4.0. */
  static RebaseModes rebaseModes(SparkSession session) {
    return RebaseModes.from(key -> Optional.ofNullable(session.conf().get(key, null)));
  }

  static ZoneId timeZone(SparkSession session) {
    String id = session.conf().get("spark.sql.session.timeZone");
    return ColumnZone.parseId(id)
        .orElseThrow(() -> new EsqlfedException("spark.sql.session.timeZone is no zone: " + id));
  }

  static NameMatching nameMatching(SparkSession session) {
    return Boolean.parseBoolean(session.conf().get("spark.sql.caseSensitive").strip())
        ? NameMatching.EXACT
        : NameMatching.IGNORE_CASE;
  }
}
