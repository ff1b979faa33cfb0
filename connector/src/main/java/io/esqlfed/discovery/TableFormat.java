package io.esqlfed.discovery;

import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lists the table formats, whose Parquet files may hold stale rows, with their marker folders. */
enum TableFormat {
  DELTA("a Delta", "_delta_log", null),
  HUDI("a Hudi", ".hoodie", null),
  ICEBERG(
      "an Iceberg",
      "metadata",
      Pattern.compile(
          String.join(
              "|",
              "(v\\d+|\\d{5,}-[^.]+)(\\.gz)?\\.metadata\\.json(\\.gz)?",
              "version-hint\\.text",
              "snap-\\d+-.+\\.avro",
              "[-\\p{XDigit}]{36}-m\\d+\\.avro")));

  /** This is less than one S3 page. Nearly every file in a real marker folder is proof. */
  private static final int MAX_ENTRIES_TRIED = 500;

  /** The format's name follows its article here, for messages. */
  final String label;

  final String marker;

  /** A marker with an ordinary name must hold a file that matches this. It is null for others. */
  private final @Nullable Pattern proof;

  TableFormat(String label, String marker, @Nullable Pattern proof) {
    this.label = label;
    this.marker = marker;
    this.proof = proof;
  }

  /** Returns whether a folder that has the marker's name really is the marker. */
  boolean isProvedBy(Storage storage, String folder) {
    Pattern names = proof;
    if (names == null) {
      return true;
    }
    var isProved = new AtomicBoolean();
    var tried = new AtomicInteger();
    storage.list(
        folder + "/",
        entry -> {
          isProved.set(entry instanceof StoredFile file && names.matcher(file.name()).matches());
          return !isProved.get() && tried.incrementAndGet() < MAX_ENTRIES_TRIED;
        });
    return isProved.get();
  }
}
