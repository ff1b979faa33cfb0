package io.esqlfed.partition;

public enum PartitionDetection {
  /** This reads Hive keys, and uses the template for a path with no {@code key=value} folder. */
  AUTO,
  HIVE,
  TEMPLATE,
  NONE
}
