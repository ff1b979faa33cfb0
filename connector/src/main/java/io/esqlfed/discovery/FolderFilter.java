package io.esqlfed.discovery;

import java.util.OptionalInt;

/** Tells a listing which folders a query cannot need. Called from several threads. */
public interface FolderFilter {
  FolderFilter ALL = (folder, deeper) -> Verdict.TAKE;

  /** What to do with a folder. */
  enum Verdict {
    /** No file under it can match. */
    SKIP,
    /** Some folder under it may be one to skip. */
    LOOK_INSIDE,
    /** No folder under it will be skipped. */
    TAKE
  }

  /**
   * Judges a folder by its path, which ends in a slash.
   *
   * @param deeper how many more folders lie between it and each file, where the pattern fixes that
   */
  Verdict decide(String folder, OptionalInt deeper);
}
