package io.esqlfed.format.csv;

import static io.esqlfed.format.TextFixture.csv;
import static io.esqlfed.format.TextFixture.row;
import static io.esqlfed.format.TextFixture.tsv;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.TextFixture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DialectDetectionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "item;price\nnut;1,5\nbolt;20,25\n",
        "item\tprice\r\nnut\t1.5\r\nbolt\t20.25",
        "item|price\rnut|1.5\rbolt|20.25\r",
        "\"item\";\"price\"\n\"nut\";\"1,5\"\n\"bolt\";\"20,25\"\n",
        "item;price\r\r\nnut;1,5\r\r\nbolt;20,25\r\r\n",
        "item;price\n\nnut;1,5\nbolt;20,25\n",
        "item;price;\nnut;1,5;\n;;\nbolt;20,25;\n",
        "\ufeffsep=:\r\nitem:price\r\nnut:1.5\r\nbolt:20.25\r\n",
        "\"sep=;\"\nitem;price\nnut;1,5\nbolt;20,25\n",
        "Prices\n\nitem,price\nnut,1.5\nbolt,20.25\n",
        "Prices, May;\nAll shops;\n;\nitem;price\nnut;1,5\nbolt;20,25\n",
        "\n,\nitem , price\nnut, 1.5\n   \nbolt, 20.25\n",
      })
  void aFileAsSavedGivesTheCleanFilesTableInEverySplit(String text) {
    TextFixture table = csv(text).withSizes(7, 16);
    assertThat(table.names()).containsExactly("item", "price");
    assertThat(table.rows()).containsExactly(row("nut", 1.5), row("bolt", 20.25));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a;b,c\n1;2,3\n", "a;b|c\n1;2|3\n", "a;b\n1;2\n3\n", "a,b;c;d\n1,2;3;4\n"})
  void aDoubtfulDelimiterIsRefused(String text) {
    assertThatThrownBy(csv(text)::names).hasMessageContainingAll("a.csv", "Set delimiter");
  }

  @Test
  void commasBetweenDigitsDoNotWinByGivingMoreFields() {
    assertThatThrownBy(csv("2,5;3,5\n1,5;4,5\n").set("header_row", false)::names)
        .hasMessageContaining("delimiter=';' or delimiter=','");
  }

  @Test
  void theDefaultDelimiterWinsOverOneThatGivesFewerFields() {
    assertThat(csv("a,b,c;d\n1,2,3;4\n").names()).containsExactly("a", "b", "c;d");
  }

  @Test
  void oneColumnMayHoldOtherDelimiters() {
    assertThat(csv("note\na;b\nc|d\ne\n").values()).containsExactly("a;b", "c|d", "e");
  }

  @Test
  void anExtraDelimiterInOneColumnIsABadRowAndNoHeader() {
    assertThat(csv("k\nx\ny,z\nw\n").set("error_mode", "skip_row").values())
        .containsExactly("x", "w");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Prices\na,b\n1,2\n",
        "Prices;\na;b\n1;2\n",
        "Prices\na;b\n1;2\n",
        "Prices\n\nMay\na,b\n1,2\n"
      })
  void aTitleRightAboveTheHeaderIsRefused(String text) {
    assertThatThrownBy(csv(text)::names).hasMessageContainingAll("Prices", "skip_rows");
  }

  @Test
  void aSkippedTitleIsWarnedOf() {
    assertThat(csv("Prices\n\na,b\n1,2\n").warnings())
        .singleElement()
        .asString()
        .contains("Prices", "line 3", "skip_rows");
  }

  @Test
  void aHeaderOfGroupLabelsIsWarnedOf() {
    assertThat(csv("Item,,Sums,,Note\na,b,c,d,e\n").warnings())
        .singleElement()
        .asString()
        .contains("skip_rows");
  }

  @Test
  void skipRowsCountsEmptyRecordsAndTurnsTitlesOff() {
    assertThat(csv("Prices,\n\n,\na,b\n1,2\n").set("skip_rows", 2).names())
        .containsExactly("a", "b");
    assertThat(csv("a,\n1,2\n").set("skip_rows", 0).names()).containsExactly("a", "col1");
  }

  @Test
  void withoutAHeaderTheDelimiterIsFoundAndNothingIsATitle() {
    assertThat(csv("x;\n\ny;2\n").set("header_row", false).rows())
        .containsExactly(row("x", null), row("y", 2L));
  }

  @Test
  void aBackslashEscapesOnlyWhereNothingElseParses() {
    assertThat(csv("s,n\n\"D:\\out\\\",1\n").rows()).containsExactly(row("D:\\out\\", 1L));
    assertThat(csv("s,n\n\"a \\\"b\\\", c\",1\n").rows()).containsExactly(row("a \"b\", c", 1L));
  }

  @Test
  void tsvIsPlainUnlessItsQuotesMatter() {
    assertThat(tsv("s\tn\n\"a\"\t1\n\"b\t2\n").select("s").values())
        .containsExactly("\"a\"", "\"b");
    assertThat(tsv("\"s\"\tn\n\"a\"\t1\n").select("s").values()).containsExactly("a");
    assertThat(tsv("s\tn\n\"a\tb\"\t1\n").select("s").values()).containsExactly("a\tb");
    assertThat(tsv("s\tn\n\"a \"\"b\"\"\"\t1\n").select("s").values()).containsExactly("a \"b\"");
  }

  @Test
  void aTsvThatQuotesJustItsCommasIsQuoted() {
    assertThat(tsv("s\n\"a, b\"\nc\n").values()).containsExactly("a, b", "c");
    assertThat(tsv("s\n\"a, b\"\nc, d\n").values()).containsExactly("\"a, b\"", "c, d");
    assertThat(tsv("s\n" + "plain\n".repeat(20_000) + "\"a\"\n\"a, b\"\n").values())
        .endsWith("\"a\"", "a, b");
  }

  @Test
  void doubledQuotesPastTheHeadOfATsvAreRead() {
    String head = "s\tn\n" + "a, b\t1\n".repeat(20_000);
    assertThat(
            tsv(head + "\"5\"\" pipe\"\t1\n\"x, y\"\t1\n\"\"\"q\"\"\"\t1\t\n").select("s").values())
        .endsWith("5\" pipe", "\"x, y\"", "\"q\"");
  }

  @Test
  void aSkippedHeaderStillShowsThatATsvIsQuoted() {
    assertThat(tsv("\"x\"\n\"r1\"\t2\n").set("header_row", false).set("skip_rows", 1).rows())
        .containsExactly(row("r1", 2L));
  }

  @Test
  void commasInEveryFieldDoNotWinByGivingMoreFields() {
    assertThatThrownBy(csv("Zeit, s;Weg, m\n0,5;1,25\n")::names)
        .hasMessageContaining("delimiter=';' or delimiter=','");
  }

  @Test
  void aSpaceAfterEveryDelimiterIsNotData() {
    assertThat(csv("k, s, t\n1, Ada , \" x\"\n2, ,\"y\"\n").rows())
        .containsExactly(row(1L, "Ada ", " x"), row(2L, null, "y"));
    assertThat(
            csv("39, ?\n50, Private\n")
                .set("header_row", false)
                .set("null_value", "?")
                .select("col1")
                .values())
        .containsExactly(null, "Private");
    assertThat(csv("k,s\n1, Ada\n").select("s").values()).containsExactly(" Ada");
    assertThat(csv("k, s\n1, Ada\n2,Bo\n").select("s").values()).containsExactly(" Ada", "Bo");
    assertThat(csv("k, s\n1, Ada\n").set("trim_spaces", false).select("s").values())
        .containsExactly(" Ada");
  }

  @Test
  void aPartThatSparkWroteHasBackslashEscapesUnlessItsHeadShowsOtherwise() {
    assertThat(sparkPart("s\n\"\\\\\\\\srv, 2\"\n\"\"\n")).containsExactly("\\\\srv, 2", "");
    assertThat(sparkPart("s\n\"\\\\\\\\srv, \"\"2\"\"\"\n")).containsExactly("\\\\\\\\srv, \"2\"");
    assertThat(sparkPart("s\n\"\\\\srv\\share, 2\"\n")).containsExactly("\\\\srv\\share, 2");
  }

  private static List<Object> sparkPart(String text) {
    String name = "out/part-00007-3f2b8c1e-9a4d-4e57-b6a1-0c5d7e8f9a21.c000.csv";
    return new TextFixture(name, text.getBytes(UTF_8)).values();
  }

  @Test
  void aDetectedEscapeLeavesOtherBackslashesAlone() {
    assertThat(csv("s\n\"\\\"C:\\temp\\\"\"\n").values()).containsExactly("\"C:\\temp\"");
  }

  @Test
  void aDelimiterThatSplitsMostRowsIsTakenSoThatBadRowsCanBeSkipped() {
    assertThat(csv("a;b\n1;2\n3\n4;5\n").set("error_mode", "skip_row").rows()).hasSize(2);
  }

  @Test
  void inspectionShowsTheDialect() {
    assertThat(csv("a;b\n1;2\n").inspect().dialect())
        .isEqualTo("delimiter ';', quote '\"', escape none, UTF-8");
  }
}
