package io.esqlfed.discovery;

import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The formats whose Parquet files are not the table's rows, each with the folder that marks it. */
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

  /** Less than a page of S3's. Nearly every file in a real marker folder is proof. */
  private static final int MAX_ENTRIES_TRIED = 500;

  private final String label;
  private final String marker;

  /** For a marker with an ordinary name: the names of files, one of which it must hold. */
  private final @Nullable Pattern proof;

  TableFormat(String label, String marker, @Nullable Pattern proof) {
    this.label = label;
    this.marker = marker;
    this.proof = proof;
  }

  /** The format's name after its article. */
  String label() {
    return label;
  }

  String marker() {
    return marker;
  }

  /** Whether a folder that has the marker's name is the marker. */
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
