package io.esqlfed.dataset;

import io.esqlfed.setting.Setting;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the modes for Parquet files whose footer names no calendar. A null mode is unset. {@code
 * datetime} applies to dates and 64-bit timestamps.
 */
public record RebaseModes(@Nullable RebaseMode datetime, @Nullable RebaseMode int96)
    implements Serializable {
  public static final RebaseModes UNSET = new RebaseModes(null, null);

  /** Reads a Spark session's modes. {@code conf} must be empty for a key that is not set. */
  public static RebaseModes from(Function<String, Optional<String>> conf) {
    return new RebaseModes(
        find(conf, "datetimeRebaseModeInRead", Settings.DATETIME_REBASE_MODE),
        find(conf, "int96RebaseModeInRead", Settings.INT96_REBASE_MODE));
  }

  /** Spark 3.5 also takes each setting under the name that it had in Spark 3.1. */
  private static @Nullable RebaseMode find(
      Function<String, Optional<String>> conf, String name, Setting<RebaseMode> setting) {
    return Stream.of("spark.sql.parquet.", "spark.sql.legacy.parquet.")
        .flatMap(prefix -> conf.apply(prefix + name).stream())
        .findFirst()
        .flatMap(setting::parse)
        .orElse(null);
  }

  public RebaseModes overriddenBy(DatasetDefinition definition) {
    return new RebaseModes(
        definition.find(Settings.DATETIME_REBASE_MODE).orElse(datetime),
        definition.find(Settings.INT96_REBASE_MODE).orElse(int96));
  }
}
