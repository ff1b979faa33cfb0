package io.esqlfed.format;

/**
 * Describes how uncompressed files may be split.
 *
 * @param maxSplitPoints limits the split points in one scan; it is 0 if files must be read whole
 * @param smallest is the minimum split size in bytes while {@code target_split_size} is unset
 * @param smallestRemote is that minimum for a remote file
 */
public record Splitting(int maxSplitPoints, long smallest, long smallestRemote) {
  /** Below this size, starting a task costs more than sharing the work gains. */
  public static final long SMALLEST = 4L << 20;
}
