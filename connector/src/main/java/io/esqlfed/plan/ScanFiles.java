package io.esqlfed.plan;

import io.esqlfed.Warning;
import io.esqlfed.storage.StoredFile;
import java.util.List;

/** Holds the files that a scan reads. The skipped counts leave out folders never listed. */
public record ScanFiles(
    List<StoredFile> files, long skippedFiles, long skippedBytes, List<Warning> warnings) {

  /** Keeps only that subset of the files, and counts the others as skipped. */
  public ScanFiles prunedTo(List<StoredFile> kept) {
    long skipped = skippedFiles + files.size() - kept.size();
    return new ScanFiles(kept, skipped, skippedBytes + bytes(files) - bytes(kept), warnings);
  }

  private static long bytes(List<StoredFile> files) {
    return files.stream().mapToLong(StoredFile::length).sum();
  }
}
