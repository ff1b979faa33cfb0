package io.esqlfed.format.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.esqlfed.EsqlfedException;
import io.esqlfed.format.Counter;
import io.esqlfed.format.TextFixture;
import io.esqlfed.read.Reject;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CsvPropertiesTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "bc",
          "é",
          "12345678",
          ",",
          ",",
          ",",
          "\n",
          "\n",
          "\r\n",
          "\r",
          "\"",
          "\"",
          "\"\"",
          ",\"",
          "\",",
          " ",
          "\t",
          "\\",
          "#",
          "#!",
          "x,y,z\n",
          "\"p\",\"q\nr\",s\n");

  @Property(seed = "1", tries = 1500)
  void anyTextReadsAsTheReferenceParserReadsItAtEverySplitAndBufferSize(@ForAll long seed) {
    var random = new Random(seed);
    Dialect dialect = dialect(random);
    String body = soup(random, 150) + "\n";
    TextFixture table =
        table("a,b,c\n" + body, dialect)
            .withSizes(
                1 + random.nextInt(random.nextBoolean() ? 40 : 900), 4 + random.nextInt(300));
    table.set("split_probe_window", (1 + random.nextInt(40)) + "b");

    Optional<List<PlainCsv.CsvRow>> expected = PlainCsv.parse(body, dialect);
    if (expected.isEmpty()) {
      assertThatThrownBy(table::rows).hasMessageContaining("No error_mode");
      return;
    }
    List<PlainCsv.CsvRow> records =
        expected.get().stream().filter(row -> !row.raw().matches("[ \t]*")).toList();
    assertThat(table.rows())
        .isEqualTo(
            records.stream()
                .filter(CsvPropertiesTest::isRow)
                .map(row -> row.fields().subList(0, 3))
                .toList());
    assertThat(table.rejects())
        .extracting(Reject::raw)
        .isEqualTo(records.stream().filter(row -> !isRow(row)).map(PlainCsv.CsvRow::raw).toList());
    // A scan that skips most fields frames its records in another way.
    int field = random.nextInt(3);
    assertThat(table.select(List.of("a", "b", "c").get(field)).values())
        .isEqualTo(
            records.stream()
                .filter(CsvPropertiesTest::isRow)
                .map(row -> row.fields().get(field))
                .toList());
  }

  @Property(seed = "4", tries = 500)
  void withoutMultiLineEachLineReadsAsItWouldAlone(@ForAll long seed) {
    var random = new Random(seed);
    Dialect dialect = dialect(random);
    String body = soup(random, 150) + "\n";
    TextFixture table =
        table("a,b,c\n" + body, dialect)
            .set("multi_line", false)
            .withSizes(1 + random.nextInt(200), 4 + random.nextInt(300));

    assertThat(table.rows())
        .isEqualTo(
            body.lines()
                .flatMap(line -> PlainCsv.parse(line + "\n", dialect).stream())
                .flatMap(List::stream)
                .filter(CsvPropertiesTest::isRow)
                .map(row -> row.fields().subList(0, 3))
                .toList());
  }

  @Property(seed = "2", tries = 1500)
  void aSmallFieldLimitGivesTheSameOutcomeAtEverySplitSize(@ForAll long seed) {
    var random = new Random(seed);
    Dialect dialect = dialect(random);
    String text =
        "a,b,c\n" + soup(random, 12) + "u,v,w\n".repeat(random.nextInt(30)) + soup(random, 12);
    int maxFieldSize = 1 + random.nextInt(40);
    Supplier<TextFixture> table =
        () ->
            table(text, dialect)
                .set("max_field_size", maxFieldSize)
                .set("split_probe_window", "3b");

    assertThat(outcome(table.get().withSizes(1 + random.nextInt(60), 4 + random.nextInt(100))))
        .isEqualTo(outcome(table.get()));
  }

  @Property(seed = "3", tries = 120)
  void wellFormedFilesReadAsUnivocityReadsThemAtDefaultSettings(@ForAll long seed) {
    var random = new Random(seed);
    int width = 2 + random.nextInt(5);
    String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
    List<String> names = IntStream.range(0, width).mapToObj(i -> "c" + i).toList();
    var text = new StringBuilder(String.join(",", names)).append(lineEnd);
    for (int rows = random.nextInt(10) == 0 ? 4000 : random.nextInt(40); rows > 0; rows--) {
      text.append(rows);
      IntStream.range(1, width)
          .forEach(i -> text.append(',').append(written(soup(random, 4), random)));
      text.append(lineEnd);
    }
    TextFixture table =
        TextFixture.csv(text.toString())
            .declare(names.stream().map(name -> name + " string").collect(Collectors.joining(",")))
            .withSizes(1 + text.length() / (1 + random.nextInt(6)), 1 << 16);

    var settings = new CsvParserSettings();
    settings.getFormat().setLineSeparator(lineEnd);
    settings.setNormalizeLineEndingsWithinQuotes(false);
    settings.setHeaderExtractionEnabled(true);
    settings.setEmptyValue("");
    settings.trimValues(false);
    assertThat(table.rows())
        .isEqualTo(
            new CsvParser(settings)
                .parseAll(new StringReader(text.toString())).stream().map(Arrays::asList).toList());
  }

  @Test
  void aFileWithNoQuotesCostsEachSplitLittleMoreThanTheFieldLimit() {
    String text = "a,b\n" + "123456789,123456789\n".repeat(100_000);
    TextFixture table =
        TextFixture.csv(text)
            .set("max_field_size", 4096)
            .set("split_probe_window", "1kb")
            .withSizes(500_000, 1 << 16);
    assertThat(table.select("a").rows()).hasSize(100_000);
    assertThat(table.count(Counter.BYTES_READ)).isLessThan(text.length() * 13L / 10);
  }

  private static boolean isRow(PlainCsv.CsvRow row) {
    return !row.isMalformed()
        && row.fields().size() >= 3
        && row.fields().stream()
            .skip(3)
            .allMatch(field -> field == null || field.matches("[ \t]*"));
  }

  private static Object outcome(TextFixture table) {
    try {
      return List.of(table.rows(), table.rejects().stream().map(Reject::byteOffset).toList());
    } catch (EsqlfedException e) {
      assertThat(e).hasMessageContaining("No error_mode");
      return "damaged";
    }
  }

  private static Dialect dialect(Random random) {
    return new Dialect(
        ',',
        random.nextInt(4) == 0 ? Dialect.NONE : '"',
        random.nextInt(3) == 0 ? '\\' : Dialect.NONE,
        random.nextBoolean() ? Dialect.Escapes.ANY : Dialect.Escapes.QUOTES,
        List.of("", "", "#", "#!").get(random.nextInt(4)),
        false,
        true);
  }

  private static TextFixture table(String text, Dialect dialect) {
    return TextFixture.csv(text)
        .declare("a string, b string, c string")
        .set("delimiter", ",")
        .set("mode", dialect.escaping() == Dialect.Escapes.ANY ? "quoted" : "spark")
        .set("quote", dialect.quotes() ? "\"" : "none")
        .set("escape", dialect.escapes() ? "\\" : "none")
        .set("comment", dialect.comment())
        .set("skip_rows", 0)
        .set("trim_spaces", false)
        .set("skip_empty_rows", false)
        .set("error_mode", "skip_row");
  }

  private static String soup(Random random, int mostPieces) {
    return random
        .ints(random.nextInt(mostPieces), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  private static String written(String value, Random random) {
    boolean needsQuotes = value.chars().anyMatch(c -> "\",\r\n".indexOf(c) >= 0);
    return needsQuotes || random.nextInt(4) == 0 ? '"' + value.replace("\"", "\"\"") + '"' : value;
  }
}
