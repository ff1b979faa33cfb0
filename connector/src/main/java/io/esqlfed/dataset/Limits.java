package io.esqlfed.dataset;

import io.esqlfed.setting.Input;
import io.esqlfed.setting.Setting;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Holds the limits and defaults that come from Spark settings. The error for a limit names it. */
public record Limits(
    long maxDiscoveredFiles,
    long maxListedObjects,
    int maxRecordSize,
    int maxNestingDepth,
    int maxConcurrentRequests,
    long cacheSize,
    Duration listingTtl,
    int ndjsonMaxFields,
    boolean flattens)
    implements Serializable {

  private static final String PREFIX = "spark.esqlfed.";

  private static final Setting<Long> MAX_DISCOVERED_FILES =
      declare(
          "max_discovered_files",
          Input.atLeast(1),
          "1000000",
          "The most files that one listing may keep.");
  private static final Setting<Long> MAX_LISTED_OBJECTS =
      declare(
          "max_listed_objects",
          Input.atLeast(1),
          "10000000",
          "The most keys that one listing may visit.");
  // A record must fit in one Java array, together with what was read after it.
  private static final Setting<Long> MAX_RECORD_SIZE =
      declare(
          "max_record_size",
          // A longer value would not fit the bits that the text scanners keep for a length.
          Input.size(1, 500 << 20, "a positive size up to 500mb"),
          "64mb",
          "The longest CSV record or JSON row.");
  // Nested values are read by recursion, and Jackson itself stops at this depth.
  public static final Setting<Integer> MAX_NESTING_DEPTH =
      declare("max_nesting_depth", Input.between(1, 1000), "100", "How deep JSON may nest.");
  private static final Setting<Integer> MAX_CONCURRENT_REQUESTS =
      declare(
          "max_concurrent_requests",
          Input.between(1, 10_000),
          "32",
          "The most storage requests in flight while planning.");
  private static final Setting<Long> CACHE_SIZE =
      declare(
          "cache_size",
          Input.size(0, Long.MAX_VALUE, "a size"),
          "128mb",
          "The driver's memory for files' schemas, footers and statistics.");
  private static final Setting<Duration> LISTING_TTL =
      declare(
          "listing_ttl",
          Input.duration(),
          "0",
          "How long a listing may be reused. At 0, each query lists again.");
  private static final Setting<Integer> SCHEMA_MAX_FIELDS =
      declare(
          "schema_max_fields",
          Settings.SCHEMA_MAX_FIELDS.input(),
          "1000",
          "The default of schema_max_fields for NDJSON.");

  public static final Setting<Boolean> FLATTEN =
      declare("flatten", Input.bool(), "false", "The default of flatten.");

  public static final List<Setting<?>> ALL =
      List.of(
          MAX_DISCOVERED_FILES,
          MAX_LISTED_OBJECTS,
          MAX_RECORD_SIZE,
          MAX_NESTING_DEPTH,
          MAX_CONCURRENT_REQUESTS,
          CACHE_SIZE,
          LISTING_TTL,
          SCHEMA_MAX_FIELDS,
          FLATTEN);

  public static final Limits DEFAULT = from(key -> Optional.empty());

  /** Reads the limits through a look-up of Spark settings by their full names. */
  public static Limits from(Function<String, Optional<String>> sparkConf) {
    return new Limits(
        read(MAX_DISCOVERED_FILES, sparkConf),
        read(MAX_LISTED_OBJECTS, sparkConf),
        read(MAX_RECORD_SIZE, sparkConf).intValue(),
        read(MAX_NESTING_DEPTH, sparkConf),
        read(MAX_CONCURRENT_REQUESTS, sparkConf),
        read(CACHE_SIZE, sparkConf),
        read(LISTING_TTL, sparkConf),
        read(SCHEMA_MAX_FIELDS, sparkConf),
        read(FLATTEN, sparkConf));
  }

  private static <T> Setting<T> declare(
      String name, Input<T> input, String byDefault, String help) {
    return Setting.named(PREFIX + name, input).byDefault(byDefault).help(help);
  }

  private static <T> T read(Setting<T> limit, Function<String, Optional<String>> sparkConf) {
    return sparkConf.apply(limit.key()).flatMap(limit::parse).orElseGet(limit::defaultValue);
  }
}
