package io.esqlfed.format.csv;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.Limits;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.Sample;
import io.esqlfed.format.infer.Sampling;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Refuses a file that ends in a row which is labelled as a total and holds a column's sum, since a
 * query would count it twice. Only a file with such a label is read again for its sums.
 */
final class TotalRowCheck {
  /** These are labels in any cell. In the first filled cell, other words may surround them. */
  private static final Set<String> WORDS =
      Set.of(
          ("total totals totale totales totalt totaal subtotal sum summe summa suma somme gesamt gesamtsumme gesamtergebnis"
                  + " insgesamt razem toplam celkem yhteensä összesen итого всего 合計 総計 合计 总计 합계")
              .split(" "));

  /** These are labels only as a whole cell. */
  private static final Set<String> PHRASES =
      Set.of("grand total", "i alt", "result", "overall result", "all", "*", "**", "***");

  /** The total may be any of this many last rows, as an average or a signature may follow. */
  private static final int LAST_ROWS = 3;

  private static final int LONGEST_LABEL = 40;

  private record Total(String position, String text, long row, int recordsToEnd) {}

  private final FileBytes file;
  private final CsvSettings settings;
  private final Limits limits;
  private boolean isDone;

  TotalRowCheck(FileBytes file, CsvSettings settings, Limits limits) {
    this.file = file;
    this.settings = settings;
    this.limits = limits;
    isDone = !settings.checksTotal;
  }

  /** Checks the last rows of a batch, if the file may end with them. */
  void afterBatch(CsvFramer framer, int rows) throws IOException {
    if (!isDone
        && framer.mayHaveEnded(file.length())
        && IntStream.range(Math.max(0, rows - LAST_ROWS), rows)
            .anyMatch(row -> isLabelled(framer, row))) {
      isDone = true;
      var everything = new Sample(Long.MAX_VALUE, 0, true, true, List.of(), NameMatching.EXACT);
      try (var sampling = new Sampling(file, everything, limits)) {
        check(sampling);
      }
    }
  }

  private void check(Sampling sampling) throws IOException {
    TextBuffer buffer = sampling.open(settings.encoding);
    var head = new CsvHead(buffer, settings, List.of());
    var batch = new CellBatch(head.width());
    var framer = new CsvFramer(buffer, batch, settings, head.dialect(), sampling);
    framer.startWholeFile(head, 1, CsvFramer.Surplus.IGNORED);
    List<RunningSum> sums = new ArrayList<>();
    for (int base : framer.shape().bases()) {
      sums.add(new RunningSum(base, ValueFormat.DECIMAL_POINT));
      sums.add(new RunningSum(base, ValueFormat.DECIMAL_COMMA));
    }
    Total last = null;
    long totals = 0;
    long read = 0;
    for (int rows; (rows = framer.next(batch.capacity())) != RecordSource.END; read += rows) {
      for (int row = 0; row < rows; row++) {
        boolean holdsSum = false;
        for (RunningSum sum : sums) {
          holdsSum |= sum.matches(buffer.bytes(), batch.cells(), row);
        }
        boolean isTotal = holdsSum && isLabelled(framer, row);
        sums.forEach(sum -> sum.advance(isTotal));
        if (isTotal) {
          RecordPosition position = framer.recordPosition(row);
          int recordsToEnd = row >= rows - LAST_ROWS ? framer.recordsFrom(row) : 0;
          last = new Total(position.describe(), position.raw().get(), read + row, recordsToEnd);
          totals++;
        }
      }
    }
    if (last != null && last.row() >= read - LAST_ROWS) {
      throw refusal(last, totals - 1);
    }
  }

  private EsqlfedException refusal(Total last, long earlier) {
    String advice =
        earlier == 0
            ? ("Set skip_footer=%s, and read any files that end in another way as a dataset of their own."
                    + " To keep it as a row, set skip_footer to zero.")
                .formatted(last.recordsToEnd())
            : "The file has %s more, so set skip_footer=0 and leave them all out by their labels in the query."
                .formatted(earlier);
    return new EsqlfedException(
        "%s, %s: %s is a total of the rows above it. %s"
            .formatted(file.path(), last.position(), DataErrors.quote(last.text()), advice));
  }

  /** The row is not parsed again, because that would overwrite values of the current batch. */
  private static boolean isLabelled(CsvFramer framer, int row) {
    boolean isFirst = true;
    for (String field :
        StringUtils.split(framer.recordPosition(row).raw().get(), framer.dialect().delimiter())) {
      // A label that stands alone has no digit, which rules out most cells at once.
      if (!isFirst && Character.isDigit(field.charAt(field.length() - 1))) {
        continue;
      }
      String cell = StringUtils.strip(field, " \":");
      if (cell.length() <= LONGEST_LABEL && isLabel(cell.toLowerCase(Locale.ROOT), isFirst)) {
        return true;
      }
      isFirst &= cell.isEmpty();
    }
    return false;
  }

  private static boolean isLabel(String cell, boolean isFirst) {
    return WORDS.contains(cell)
        || PHRASES.contains(cell)
        || (isFirst && Stream.of(StringUtils.split(cell, " -:(")).anyMatch(WORDS::contains));
  }
}
