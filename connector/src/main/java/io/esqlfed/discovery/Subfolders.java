package io.esqlfed.discovery;

/** Says which subfolders are read when a resource names a folder. */
public enum Subfolders {
  ALL,
  /** Only folders named {@code key=value} are read. */
  PARTITIONS
}
