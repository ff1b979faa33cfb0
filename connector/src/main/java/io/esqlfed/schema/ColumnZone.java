package io.esqlfed.schema;

import java.io.Serializable;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/**
 * Holds the time zone in which a TIMESTAMP column reads times that are written without one.
 *
 * @param isExplicit is true if {@code time_zone} set it, and false if the Spark session did
 * @param coversParquet is false under a Spark schema, where a Parquet time with no zone is UTC
 */
public record ColumnZone(ZoneId id, boolean isExplicit, boolean coversParquet)
    implements Serializable {
  public static final ColumnZone UTC = new ColumnZone(ZoneOffset.UTC, false, true);

  /** Reads a zone as Spark does, which also takes {@code PST} and {@code +8:00}. */
  public static Optional<ZoneId> parseId(String text) {
    String padded =
        text.strip()
            .replaceFirst("([-+])(\\d):", "$10$2:")
            .replaceFirst("([-+]\\d\\d):(\\d)$", "$1:0$2");
    try {
      return Optional.of(ZoneId.of(padded, ZoneId.SHORT_IDS));
    } catch (DateTimeException unknown) {
      return Optional.empty();
    }
  }
}
