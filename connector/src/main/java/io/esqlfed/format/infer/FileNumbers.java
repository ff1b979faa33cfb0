package io.esqlfed.format.infer;

import java.util.List;

/**
 * How the columns of one CSV file write their fractions.
 *
 * @param pointsMayGroup whether the file's head leaves open that {@code 1.250} is a whole number.
 *     The head alone decides it, so that readers can tell the same of a file that was not sampled.
 */
public record FileNumbers(
    boolean hasDecimalCommas, boolean hasDecimalPoints, boolean pointsMayGroup) {
  /** What these columns show, taken as those of a file's head. */
  public static FileNumbers of(List<Tally> columns, char delimiter) {
    List<TypeEvidence> evidence = columns.stream().flatMap(Tally::evidence).toList();
    boolean commas = evidence.stream().anyMatch(column -> column.provesDecimalCommas(delimiter));
    boolean points = evidence.stream().anyMatch(column -> column.provesDecimalPoints(delimiter));
    return new FileNumbers(commas, points, commas || delimiter == ';');
  }

  /** Whether the head has a say in any of these columns of a sample. */
  public static boolean dependOnHead(List<Tally> columns) {
    return columns.stream().flatMap(Tally::evidence).anyMatch(TypeEvidence::mayGroupByPoints);
  }

  /** What a sample shows, in a file whose head shows that. */
  public FileNumbers withHead(FileNumbers head) {
    return new FileNumbers(
        hasDecimalCommas || head.hasDecimalCommas, hasDecimalPoints, head.pointsMayGroup);
  }
}
