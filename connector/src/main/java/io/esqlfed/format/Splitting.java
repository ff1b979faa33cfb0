package io.esqlfed.format;

/**
 * Says how files that are not compressed may be cut into splits.
 *
 * @param maxCuts bounds the cuts in one scan; it is 0 if files must be read whole
 * @param smallest is the least size of a split while {@code target_split_size} is unset
 * @param smallestRemote is the same for a remote file
 */
public record Splitting(int maxCuts, long smallest, long smallestRemote) {
  /** Below this size, starting a task costs more than sharing the work gains. */
  public static final long SMALLEST = 4L << 20;
}
