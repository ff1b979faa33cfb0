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
 * The calendars in which a file's dates and timestamps count. As in Spark, what the footer says
 * outranks the settings.
 *
 * @param timestamps for those of 64 bits
 * @param timeZone in which Julian timestamps keep their day and time of day
 */
public record Calendars(
    RebaseMode dates, RebaseMode timestamps, RebaseMode int96, String timeZone) {
  private static final String SPARK = "org.apache.spark.";
  private static final String HIVE_PROLEPTIC = "writer.date.proleptic";

  /**
   * Reads the footer's keys.
   *
   * @param isSpark whether Spark wrote the file, which it did with no version before 2.4
   * @param isHive whether the schema is named as Hive and some of its imitators name theirs
   */
  static Calendars of(
      Map<String, String> keys, boolean isSpark, boolean isHive, RebaseModes settings) {
    String version = keys.get(SPARK + "version");
    if (version != null) {
      return ofSpark(version, keys);
    } else if (keys.containsKey(HIVE_PROLEPTIC)) {
      return ofHive(keys);
    }
    // Hive changed its calendar before it began to name it, so only the user can know.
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
   * Hive's flag is for dates alone: its 64-bit timestamps are always Gregorian, and its INT96 ones
   * always Julian. It moves the latter to UTC before it counts their days, unless it was told to
   * convert as Hive 2 did, which is Spark's old way too.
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
