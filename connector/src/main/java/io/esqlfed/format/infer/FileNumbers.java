package io.esqlfed.format.infer;

import java.util.List;

/**
 * Says which decimal separators the columns of one CSV file use.
 *
 * @param pointsMayGroup is true if the file's head allows {@code 1.250} to be an integer. Only the
 *     head decides it, so that readers reach the same answer for a file that was not sampled.
 */
public record FileNumbers(
    boolean hasDecimalCommas, boolean hasDecimalPoints, boolean pointsMayGroup) {
  /** Derives the result from these columns, as if they were a file's head. */
  public static FileNumbers of(List<Tally> columns, char delimiter) {
    List<TypeEvidence> evidence = columns.stream().flatMap(Tally::evidence).toList();
    boolean commas = evidence.stream().anyMatch(column -> column.provesDecimalCommas(delimiter));
    boolean points = evidence.stream().anyMatch(column -> column.provesDecimalPoints(delimiter));
    return new FileNumbers(commas, points, commas || delimiter == ';');
  }

  /** Returns whether the type of any of these sampled columns depends on the head. */
  public static boolean dependOnHead(List<Tally> columns) {
    return columns.stream().flatMap(Tally::evidence).anyMatch(TypeEvidence::mayGroupByPoints);
  }

  /** Combines this result for a sample with the result for the file's head. */
  public FileNumbers withHead(FileNumbers head) {
    return new FileNumbers(
        hasDecimalCommas || head.hasDecimalCommas, hasDecimalPoints, head.pointsMayGroup);
  }
}
