package io.esqlfed.format.csv;

import static io.esqlfed.format.TextFixture.csv;
import static io.esqlfed.format.TextFixture.row;
import static io.esqlfed.format.TextFixture.tsv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.Counter;
import io.esqlfed.format.TextFixture;
import java.util.List;
import org.junit.jupiter.api.Test;

class CsvReadingTest {
  @Test
  void anEmptyFieldIsNullAndAQuotedOneIsTheEmptyString() {
    assertThat(csv("s,n\n\"\",\"\"\n,1\nnull,NULL\n").rows())
        .containsExactly(row("", null), row(null, 1L), row("null", null));
  }

  @Test
  void onceNullValueIsSetOnlyItIsNullInStrings() {
    assertThat(csv("s,n\n\"-1\", -1\n,\"\"\nx,2\n").set("null_value", "-1").rows())
        .containsExactly(row(null, null), row("", null), row("x", 2L));
  }

  @Test
  void trimmingStopsAtQuotesAndTypedValuesToleratePadding() {
    assertThat(csv("s,n\n x , 1 \n \" y \" ,2\n").set("trim_spaces", true).rows())
        .containsExactly(row("x", 1L), row(" y ", 2L));
    assertThat(csv("s,n\n x , 1 \n").rows()).containsExactly(row(" x ", 1L));
  }

  @Test
  void escapedModeHasControlCharactersAndNulls() {
    assertThat(
            tsv("a\tb\nx\\t\\n\\\ny\t\\N\n\\\\N\t\\q\n")
                .set("mode", "escaped")
                .withSizes(3, 16)
                .rows())
        .containsExactly(row("x\t\n\ny", null), row("\\N", "q"));
  }

  @Test
  void twoSlashesAreACommentOnlyAboveTheHeaderOrAloneInAWiderTable() {
    TextFixture table = csv("// a \"note\nurl,n\n//cdn.example/a,1\n// remark\n");
    assertThat(table.rows()).containsExactly(row("//cdn.example/a", 1L));
    assertThat(table.count(Counter.COMMENT_LINES)).isEqualTo(1);
    assertThat(csv("url\n//cdn.example/a\n").values()).containsExactly("//cdn.example/a");
    assertThat(csv("url,n\n//cdn\n").set("pad_short_rows", true).rows())
        .containsExactly(row("//cdn", null));
  }

  @Test
  void emptyRowsAreCountedAndWarnedOf() {
    TextFixture table = csv("a,b\n1,2\n,\n,,,\n");
    assertThat(table.rows()).containsExactly(row(1L, 2L));
    assertThat(table.count(Counter.EMPTY_ROWS)).isEqualTo(2);
    assertThat(table.warnings()).singleElement().asString().contains("line 3", "skip_empty_rows");
  }

  @Test
  void namelessColumnsAreCalledByPositionAndAnEmptyLastOneIsDropped() {
    assertThat(csv(", a ,b,,\n0,1,2,,\n0,1,2,3,\n").names())
        .containsExactly("col0", "a", "b", "col3");
  }

  @Test
  void aValueUnderADroppedColumnIsAnUnknownField() {
    assertThatThrownBy(csv("a,b,\n1,2,\n1,2,x\n").set("schema_sample_size", 1)::rows)
        .hasMessageContainingAll("line 3", "col2", "unknown_fields");
  }

  @Test
  void aDeclaredNameTwiceInAHeaderIsRefused() {
    assertThatThrownBy(csv("n,n\n1,2\n").declare("n long")::rows)
        .hasMessageContainingAll("a.csv", "\"n\" twice");
  }

  @Test
  void aDeclaredColumnThatTheFileLacksIsNullWithAWarning() {
    TextFixture table = csv("a\n1\n").declare("a long, b long");
    assertThat(table.rows()).containsExactly(row(1L, null));
    assertThat(table.warnings())
        .singleElement()
        .asString()
        .contains("a.csv", "Column b is missing");
  }

  @Test
  void withoutAHeaderTheWidthIsTheCommonest() {
    TextFixture table =
        csv("9\n1,2\n3,4\n5,6,7\n").set("header_row", false).set("error_mode", "skip_row");
    assertThat(table.rows()).containsExactly(row(1L, 2L), row(3L, 4L));
  }

  @Test
  void paddedRowsWithoutAHeaderAreAsWideAsTheWidestInTheSample() {
    List<List<Object>> rows =
        csv("1,2\n".repeat(30_000) + "3,4,5\n")
            .set("header_row", false)
            .set("pad_short_rows", true)
            .rows();
    assertThat(rows).hasSize(30_001).startsWith(row(1L, 2L, null)).endsWith(row(3L, 4L, 5L));
  }

  @Test
  void aDeclaredHeaderlessFileMayHaveSurplusFieldsButNotTooFew() {
    TextFixture table =
        csv("1,2,x\n3,4\n5\n")
            .set("header_row", false)
            .declare("col0 long, col1 long")
            .set("error_mode", "skip_row");
    assertThat(table.rows()).containsExactly(row(1L, 2L), row(3L, 4L));
  }

  @Test
  void bracketsMakeArraysWhoseElementsMayBeQuoted() {
    TextFixture table =
        csv("s,n\n[a, \"b,]\"\"\"],[1,,2]\n[INFO] up,3\n[],\"[4]\"\n")
            .set("multi_value_syntax", "brackets");
    assertThat(table.withSizes(5, 16).rows())
        .containsExactly(
            row(row("a", "b,]\""), row(1L, null, 2L)),
            row(row("[INFO] up"), row(3L)),
            row(null, row(4L)));
  }

  @Test
  void nullFieldLeavesABadElementOut() {
    TextFixture table =
        csv("n\n[1,x,2]\n")
            .set("multi_value_syntax", "brackets")
            .declare("n array<long>")
            .set("error_mode", "null_field");
    assertThat(table.values()).containsExactly(row(1L, 2L));
  }

  @Test
  void anOversizedFieldCostsOneRowUnlessItsQuoteCrossesLines() {
    assertThat(
            csv("s\n\"123456\"\nok\n")
                .set("max_field_size", 5)
                .set("error_mode", "skip_row")
                .values())
        .containsExactly("ok");
    assertThatThrownBy(
            csv("s\n\"123\n456\"\nok\n").set("max_field_size", 5).set("error_mode", "skip_row")
                ::rows)
        .hasMessageContainingAll("line 2", "quote", "max_field_size");
  }

  @Test
  void aRecordPastItsLimitIsRefusedInEveryMode() {
    String text = "a,b\n" + "1,2\n".repeat(50_000) + "x".repeat(2000) + ",1\n";
    assertThatThrownBy(
            csv(text).limitTo("max_record_size", "1kb").set("error_mode", "skip_row")::rows)
        .hasMessageContainingAll("line 50002", "spark.esqlfed.max_record_size");
  }

  @Test
  void tooManyColumnsAreRefused() {
    assertThatThrownBy(csv("a,b,c\n").set("schema_max_fields", 2)::names)
        .hasMessageContaining("schema_max_fields");
  }
}
