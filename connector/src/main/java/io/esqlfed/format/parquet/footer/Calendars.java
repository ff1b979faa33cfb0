package io.esqlfed.format.parquet.footer;

import static io.esqlfed.dataset.RebaseMode.CORRECTED;
import static io.esqlfed.dataset.RebaseMode.EXCEPTION;
import static io.esqlfed.dataset.RebaseMode.LEGACY;
import static java.util.Objects.requireNonNullElse;

import io.esqlfed.dataset.RebaseMode;
import io.esqlfed.dataset.RebaseModes;
import java.util.Map;
import java.util.TimeZone;

/**
 * Holds the calendars of a file's dates and timestamps. As in Spark, the footer overrides settings.
 *
 * @param timestamps applies to 64-bit timestamps
 * @param timeZone is the zone in which Julian timestamps keep their day and time of day
 */
public record Calendars(
    RebaseMode dates, RebaseMode timestamps, RebaseMode int96, String timeZone) {
  private static final String SPARK = "org.apache.spark.";
  private static final String HIVE_PROLEPTIC = "writer.date.proleptic";

  /**
   * Reads the footer's keys.
   *
   * @param isSpark is true if Spark wrote the file; before 2.4 it recorded no version
   * @param isHive is true if the schema has the name that Hive and some of its imitators use
   */
  static Calendars of(
      Map<String, String> keys, boolean isSpark, boolean isHive, RebaseModes settings) {
    String version = keys.get(SPARK + "version");
    if (version != null) {
      return ofSpark(version, keys);
    } else if (keys.containsKey(HIVE_PROLEPTIC)) {
      return ofHive(keys);
    }
    // Hive changed its calendar before it began to record it, so only the user can know.
    RebaseMode unset = isSpark ? LEGACY : isHive ? EXCEPTION : CORRECTED;
    RebaseMode datetime = requireNonNullElse(settings.datetime(), unset);
    return new Calendars(
        datetime,
        datetime,
        requireNonNullElse(settings.int96(), unset),
        zone(keys, SPARK + "timeZone"));
  }

  /** Spark left the Julian calendar in 3.0, and for INT96 in 3.1. */
  private static Calendars ofSpark(String version, Map<String, String> keys) {
    boolean before3 = version.startsWith("2.");
    RebaseMode datetime = julianIf(before3 || keys.containsKey(SPARK + "legacyDateTime"));
    RebaseMode int96 =
        julianIf(before3 || version.startsWith("3.0.") || keys.containsKey(SPARK + "legacyINT96"));
    return new Calendars(datetime, datetime, int96, zone(keys, SPARK + "timeZone"));
  }

  /**
   * Hive's flag applies only to dates. Its 64-bit timestamps are always Gregorian, and its INT96
   * ones always Julian. It converts INT96 to UTC before it counts the days, unless it was set to
   * convert as Hive 2 and Spark 2 do.
   */
  private static Calendars ofHive(Map<String, String> keys) {
    boolean convertsAsHive2 = Boolean.parseBoolean(keys.get("writer.zone.conversion.legacy"));
    return new Calendars(
        julianIf(!Boolean.parseBoolean(keys.get(HIVE_PROLEPTIC))),
        CORRECTED,
        LEGACY,
        convertsAsHive2 ? zone(keys, "writer.time.zone") : "UTC");
  }

  private static RebaseMode julianIf(boolean isJulian) {
    return isJulian ? LEGACY : CORRECTED;
  }

  /** Spark and Hive both take this JVM's zone where the footer names none. */
  private static String zone(Map<String, String> keys, String key) {
    return keys.getOrDefault(key, TimeZone.getDefault().getID());
  }
}
