package io.esqlfed.stream;

import io.esqlfed.storage.StoredFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** Holds the files that a stream has found and not yet put in a batch, oldest first. */
public final class Backlog {
  private static final Comparator<StoredFile> OLDEST_FIRST =
      Comparator.comparingLong(StoredFile::modifiedNanos).thenComparing(StoredFile::path);

  /** Bounds a batch. */
  public record BatchLimit(int files, long bytes) {
    public static final BatchLimit NONE = new BatchLimit(Integer.MAX_VALUE, Long.MAX_VALUE);
  }

  private final Deque<StoredFile> files;
  private long bytes;

  Backlog(List<StoredFile> found) {
    files = new ArrayDeque<>(found.stream().sorted(OLDEST_FIRST).toList());
    bytes = found.stream().mapToLong(StoredFile::length).sum();
  }

  public int files() {
    return files.size();
  }

  public long bytes() {
    return bytes;
  }

  boolean fills(BatchLimit limit) {
    return files.size() >= limit.files() || bytes >= limit.bytes();
  }

  /** Removes the files of the next batch, which has at least one if there are any. */
  List<StoredFile> take(BatchLimit limit) {
    List<StoredFile> batch = new ArrayList<>();
    long room = limit.bytes();
    while (!files.isEmpty()
        && batch.size() < limit.files()
        && (batch.isEmpty() || files.element().length() <= room)) {
      StoredFile file = files.remove();
      batch.add(file);
      room -= file.length();
      bytes -= file.length();
    }
    return batch;
  }
}
