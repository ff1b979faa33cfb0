package io.esqlfed.discovery;

import java.util.OptionalInt;

/** Tells a listing which folders a query cannot need. It is called from several threads. */
public interface FolderFilter {
  FolderFilter ALL = (folder, deeper) -> Verdict.TAKE;

  enum Verdict {
    /** No file under it can match. */
    SKIP,
    /** A folder under it may need to be skipped. */
    LOOK_INSIDE,
    /** No folder under it will be skipped. */
    TAKE
  }

  /**
   * Judges a folder by its path, which ends in a slash.
   *
   * @param deeper counts the further folders between it and each file, if the pattern fixes that
   */
  Verdict decide(String folder, OptionalInt deeper);
}
