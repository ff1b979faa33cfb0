package io.esqlfed.format.infer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the columns of one CSV file write their fractions.
 *
 * @param pointsMayGroup whether the file's head leaves open that {@code 1.250} is a whole number.
 *     The head alone decides it, so that readers can tell the same of a file that was not sampled.
 */
public record FileNumbers(
    boolean hasDecimalCommas, boolean hasDecimalPoints, boolean pointsMayGroup) {
  /** What these columns show, taken as those of a file's head. */
  public static FileNumbers ofHead(List<Tally> columns, char delimiter) {
    return of(columns, delimiter, null);
  }

  /** What the columns of the whole sample show, in a file whose head showed this. */
  public FileNumbers ofSample(List<Tally> columns, char delimiter) {
    return of(columns, delimiter, this);
  }

  private static FileNumbers of(List<Tally> columns, char delimiter, @Nullable FileNumbers head) {
    List<Evidence> evidence = columns.stream().flatMap(Tally::evidence).toList();
    boolean points = evidence.stream().anyMatch(column -> column.provesDecimalPoints(delimiter));
    boolean commas = evidence.stream().anyMatch(column -> column.provesDecimalCommas(delimiter));
    return head == null
        ? new FileNumbers(commas, points, commas || delimiter == ';')
        : new FileNumbers(commas || head.hasDecimalCommas, points, head.pointsMayGroup);
  }
}
