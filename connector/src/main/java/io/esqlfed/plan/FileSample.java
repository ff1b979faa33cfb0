package io.esqlfed.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.metadata.FileMetadataCache;
import io.esqlfed.storage.StoredFile;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.codec.digest.MurmurHash3;

/** Chooses which files inference reads when there are many, and how much of each. */
final class FileSample {
  /** The default sample stays on the driver, where it costs no job. */
  private static final int MAX_FILES = FileMetadataCache.MAX_DRIVER_FILES;

  /** New columns appear first in new files. */
  private static final int NEWEST_FILES = 100;

  private static final long MIN_ROWS = 100;

  /** The files share these bytes as they do rows, so that a small dataset is read in full. */
  private static final long DEFAULT_BYTES = 16L << 20;

  private FileSample() {}

  /**
   * Returns at most {@link #MAX_FILES}, in their order: the newest, and then those whose paths hash
   * lowest. One more file displaces at most two, so the schema and the cache stay stable.
   */
  static List<StoredFile> choose(List<StoredFile> files) {
    if (files.size() <= MAX_FILES) {
      return files;
    }
    Comparator<StoredFile> age =
        Comparator.comparingLong(StoredFile::modifiedNanos).thenComparing(StoredFile::path);
    Set<StoredFile> chosen = new HashSet<>();
    files.stream().sorted(age.reversed()).limit(NEWEST_FILES).forEach(chosen::add);
    files.stream()
        .filter(file -> !chosen.contains(file))
        .map(file -> Map.entry(MurmurHash3.hash128x64(file.path().getBytes(UTF_8))[0], file))
        .sorted(Map.Entry.comparingByKey())
        .limit(MAX_FILES - NEWEST_FILES)
        .toList()
        .forEach(ranked -> chosen.add(ranked.getValue()));
    return files.stream().filter(chosen::contains).toList();
  }

  /** Returns how many rows to read from each file. {@code Long.MAX_VALUE} means every row. */
  static long rowShare(long sampleSize, int files) {
    return sampleSize == Long.MAX_VALUE
        ? sampleSize
        : Math.max(sampleSize / parts(files), Math.min(sampleSize, MIN_ROWS));
  }

  /** Returns how many bytes to read from each file when the sample's size is not set. */
  static long byteShare(int files) {
    return DEFAULT_BYTES / parts(files);
  }

  /** Rounds up to a power of two, so that a new file seldom changes the share and cache keys. */
  private static long parts(int files) {
    return files <= 1 ? 1 : Long.highestOneBit(files - 1L) << 1;
  }
}
