package io.esqlfed.format.csv;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.Limits;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.Place;
import io.esqlfed.format.Sample;
import io.esqlfed.format.infer.Sampling;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.Spelling;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.DataTypes;

/**
 * Refuses a file whose last row is labelled as a total and holds the sum of a column, which a query
 * would count twice. Only a file with such a label is read again for its sums.
 */
final class TotalRowCheck {
  private static final String WORDS =
      "(?iu)(?:grand |sub-?)?(?:totals?|totale|totaal|totalt|sum|summe|summa|suma|somme|gesamt\\p{L}*|insgesamt|razem|toplam|итого|合計|合计|总计)";

  /** A label in any cell. */
  private static final Pattern LABEL = Pattern.compile(WORDS + "\\W*");

  /** In the first cell that is filled, a label may go on, as "Total sales" does. */
  private static final Pattern FIRST_LABEL = Pattern.compile(WORDS + "(?:\\P{L}.*)?");

  private static final List<Spelling> SPELLINGS =
      List.of(Spelling.DECIMAL_POINT, Spelling.DECIMAL_COMMA);

  /** How far a total of fractions may be from the sum of their rounded values. */
  private static final double ROUNDING = 1e-3;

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

  /** Looks at the last row of a batch, which is where a file's last row always is. */
  void afterBatch(CsvFramer framer, int rows) throws IOException {
    if (!isDone && rows > 0 && framer.mayHaveEnded(file.length()) && isLabelled(framer)) {
      isDone = true;
      var everything = new Sample(Long.MAX_VALUE, 0, true, List.of(), NameMatching.EXACT);
      try (var sampling = new Sampling(file, everything, limits)) {
        check(sampling);
      }
    }
  }

  private void check(Sampling sampling) throws IOException {
    TextBuffer buffer = sampling.open(settings.encoding);
    CsvHead head = CsvHead.read(buffer, settings);
    var batch = new CellBatch(head.width());
    var framer = new CsvFramer(buffer, batch, settings, head.dialect(), sampling);
    int[] bases = IntStream.range(0, head.width()).map(field -> batch.addSlot()).toArray();
    List<Sum> sums = new ArrayList<>();
    SPELLINGS.forEach(
        spelling -> IntStream.of(bases).forEach(base -> sums.add(new Sum(base, spelling))));
    framer.startAtFirstRow(head, new CsvFramer.Shape(bases, 1, CsvFramer.Surplus.IGNORED));
    String problem = null;
    int footer = 0;
    for (int rows; (rows = framer.next(batch.capacity())) > 0; ) {
      for (Sum sum : sums) {
        sum.add(buffer.bytes(), batch.cells(), rows);
      }
      Place last = batch.place(buffer, rows - 1);
      problem =
          isLabelled(framer) ? last.describe() + ": " + DataErrors.quote(last.raw().get()) : null;
      footer = framer.recordsFromLastRow();
    }
    if (problem != null && sums.stream().anyMatch(Sum::endsInTotal)) {
      throw new EsqlfedException(
          "%s, %s is the total of the rows above it. Set skip_footer=%s. To keep it as a row, set skip_footer to zero."
              .formatted(file.path(), problem, footer));
    }
  }

  /** The row is not parsed again, because that would overwrite values of the current batch. */
  private static boolean isLabelled(CsvFramer framer) {
    List<String> filled =
        Stream.of(StringUtils.split(framer.lastRow(), framer.dialect().delimiter()))
            .map(cell -> StringUtils.strip(cell, " \""))
            .filter(cell -> !cell.isEmpty())
            .toList();
    return !filled.isEmpty()
        && (FIRST_LABEL.matcher(filled.get(0)).matches()
            || filled.stream().anyMatch(LABEL.asMatchPredicate()));
  }

  /** The sum of one field's numbers in one spelling. */
  private static final class Sum {
    private final int base;
    private final ValueParser parser;
    private final Vector value = Vector.of(DataTypes.DoubleType);
    private double above;
    private double last;

    Sum(int base, Spelling spelling) {
      this.base = base;
      parser = ValueParser.of(Column.declared("", DataTypes.DoubleType), null, spelling);
      value.reserve(1);
    }

    void add(byte[] bytes, long[] cells, int rows) {
      for (int row = 0; row < rows; row++) {
        long cell = Cell.trim(bytes, cells[base + row]);
        above += last;
        boolean isNumber = parser.parse(bytes, Cell.start(cell), Cell.end(cell), value, 0);
        last = isNumber && Double.isFinite(value.getDouble(0)) ? value.getDouble(0) : 0;
      }
    }

    /** Subtotals among the rows above make their sum twice the total. */
    boolean endsInTotal() {
      double tolerance = last % 1 == 0 && above % 1 == 0 ? 0 : ROUNDING * Math.abs(last);
      return last != 0 && Math.min(Math.abs(above - last), Math.abs(above / 2 - last)) <= tolerance;
    }
  }
}
