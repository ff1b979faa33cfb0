package io.esqlfed.discovery;

import io.esqlfed.storage.Location;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

public enum FileSortBy {
  /** This keeps the resource's entries as written, with the files of each in path order. */
  LIST,
  NAME,
  MTIME;

  /** Sorts files that come in {@link #LIST} order. Equal times are in ascending path order. */
  public List<StoredFile> sort(List<StoredFile> files, FileOrder order) {
    List<StoredFile> sorted = new ArrayList<>(files);
    Comparator<StoredFile> byPath = Comparator.comparing(StoredFile::path, Location.ORDER);
    if (this == MTIME) {
      Comparator<StoredFile> byTime = Comparator.comparingLong(StoredFile::modifiedNanos);
      sorted.sort((order == FileOrder.DESC ? byTime.reversed() : byTime).thenComparing(byPath));
      return sorted;
    }
    if (this == NAME) {
      sorted.sort(byPath);
    }
    if (order == FileOrder.DESC) {
      Collections.reverse(sorted);
    }
    return sorted;
  }
}
