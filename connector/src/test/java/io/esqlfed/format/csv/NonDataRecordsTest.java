package io.esqlfed.format.csv;

import static io.esqlfed.format.TextFixture.csv;
import static io.esqlfed.format.TextFixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.Counter;
import io.esqlfed.format.TextFixture;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests lines below the header that are not rows, and blank ones that are. */
class NonDataRecordsTest {
  @ParameterizedTest
  @ValueSource(strings = {"shop,qty", "\ufeffshop,qty", "\"shop\",\"qty\"", "\ufeff\"shop\", qty"})
  void theHeaderOfAJoinedFileIsSkippedAndCounted(String header) {
    TextFixture table = csv("shop,qty\nshop,9\n" + header + "\neast,35\n").withSizes(5, 16);
    assertThat(table.rows()).containsExactly(row("shop", 9L), row("east", 35L));
    assertThat(table.count(Counter.REPEATED_HEADERS)).isEqualTo(1);
  }

  @Test
  void aRowThatOnlyResemblesTheHeaderIsARow() {
    assertThat(csv("a,bc\na,b c\na,bcd\nA,bc\n").rows()).hasSize(3);
  }

  @Property(seed = "31", tries = 600)
  void blankLinesAndFootersAreTheSameAtEverySplitAndBufferSize(@ForAll long seed) {
    var random = new Random(seed);
    String lineEnd = List.of("\n", "\r\n", "\r", "\r\r\n").get(random.nextInt(4));
    boolean quotes = random.nextBoolean();
    List<String> values = new ArrayList<>();
    var text = new StringBuilder("v").append(lineEnd);
    for (int rows = random.nextInt(30); rows >= 0; rows--) {
      String value =
          rows > 0 && random.nextInt(3) == 0
              ? null
              : quotes && random.nextBoolean() ? "x\n\ny" : "w" + rows;
      values.add(value);
      text.append(value == null ? "" : value.contains("\n") ? '"' + value + '"' : value)
          .append(lineEnd);
    }
    int footer = random.nextInt(4);
    for (int i = 0; i < footer; i++) {
      text.append(lineEnd.repeat(random.nextInt(2)))
          .append(quotes ? "\"end,\n\",of,it" : "end,of,it")
          .append(lineEnd);
    }
    text.append(lineEnd.repeat(random.nextInt(3))).append(random.nextBoolean() ? "\032" : "");

    TextFixture table =
        csv(text.toString())
            .set("skip_footer", footer)
            .set("quote", quotes ? "\"" : "none")
            .withSizes(1 + random.nextInt(60), 4 + random.nextInt(60));

    assertThat(table.values()).isEqualTo(values);
  }

  @Test
  void blankLinesInOneColumnAreSkippedOnRequestAndAboveTheFirstRecord() {
    assertThat(csv("n\n4\n\n6\n").set("skip_empty_rows", true).values()).containsExactly(4L, 6L);
    assertThat(csv("\n\n4\n\n6\n").set("header_row", false).values()).containsExactly(4L, null, 6L);
  }

  @Test
  void aFooterDoesNotAffectTheDelimiterOrTheTypes() {
    assertThat(csv("day;n\n2026-03-01;4\n1 row, exported\n").set("skip_footer", 1).types())
        .containsExactly("date", "bigint");
    assertThat(csv("day;n\nend\n").set("skip_footer", 3).rows()).isEmpty();
  }

  @Test
  void aLastCtrlZIsNoPartOfTheText() {
    assertThat(csv("k,s\n1,x\032").rows()).containsExactly(row(1L, "x"));
    assertThat(csv("k,s\r\n1,x\r\n\032k,s\r\n2,y\r\n\032\r\n").rows())
        .containsExactly(row(1L, "x"), row(2L, "y"));
    assertThat(TextFixture.json("{'n':1}\r\n\032").values()).containsExactly(1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          item,qty/pen,4/ink,6/Total,10/                   | 1
          item;sum/pen;1.000,5/ink;2,25/Summe:;1.002,75/;/ | 2
          k,item,qty/a,pen,4/b,ink,6/,"Grand total",10     | 1
          k,qty/a,"$1,004.00"/b,(4.00)/Report Total,"$1,000.00"/ | 1
          k,qty/a,4/b,6/All,10/Average,5/                  | 2
          """)
  void aLastRowOfTotalsIsRefused(String lines, int footer) {
    String text = lines.replace('/', '\n');
    assertThatThrownBy(csv(text).set("error_mode", "skip_row")::names)
        .hasMessageContaining("Set skip_footer=" + footer + ",");
    assertThat(csv(text).set("skip_footer", 0).rows()).hasSizeGreaterThan(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,n/a,4/N Total,4/b,6/S Total,6/Total,10",
        "k,n/a,4/b,6/Total,10/k,n/c,1/d,2/Total,3"
      })
  void severalTotalsAreNotLeftToSkipFooter(String lines) {
    assertThatThrownBy(csv(lines.replace('/', '\n'))::names).hasMessageContaining("skip_footer=0");
  }

  @Test
  void aTotalPastTheSampleIsRefusedByTheTaskThatMeetsIt() {
    String text = "day,qty\n" + "2026-03-01,2\n".repeat(20_000) + "Total,40000\n";
    assertThatThrownBy(csv(text).declare("day date, qty int").withSizes(50_000, 1 << 16)::rows)
        .hasMessageContainingAll("line 20002", "skip_footer=1");
  }

  @Test
  void aLabelWithoutTheSumOrASumWithoutTheLabelIsARow() {
    assertThat(csv("firm,n\nShell,4\nBP,6\nTotal,7\n").rows()).hasSize(3);
    assertThat(csv("id,film\n1,Alien\n2,Heat\n3,Total Recall\n").rows()).hasSize(3);
  }
}
