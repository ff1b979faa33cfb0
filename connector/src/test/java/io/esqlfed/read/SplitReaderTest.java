package io.esqlfed.read;

import static io.esqlfed.format.TextFixture.csv;
import static io.esqlfed.format.TextFixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Predicate.Operator;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.format.Counter;
import io.esqlfed.format.TextFixture;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class SplitReaderTest {
  private static final String BAD_ROWS = "k,n\na,1\nb,oops\nc,2,surplus\nd,3\n";

  private static TextFixture badRows(String mode) {
    return csv(BAD_ROWS).declare("k string, n long").set("error_mode", mode);
  }

  @Test
  void failFastNamesTheFileLineColumnValueAndSetting() {
    assertThatThrownBy(
            csv("k,n\r\n\r\n\"a\r\nb\",1\r\nb,oops\r\n").declare("k string, n long")::rows)
        .hasMessageContainingAll(
            "a.csv, line 5", "`n`", "\"oops\"", "whole number", "declared type", "error_mode");
  }

  @Test
  void theAdviceForAnInferredColumnNamesTheSample() {
    assertThatThrownBy(csv("n\n1\n2.5\n").set("schema_sample_size", 1)::rows)
        .hasMessageContainingAll("line 3", "2.5", "schema_sample_size");
  }

  @Test
  void aLaterSplitGivesTheByteOffset() {
    assertThatThrownBy(csv("n\n1\n2\nx\n").declare("n long").withSizes(4, 64)::rows)
        .hasMessageContaining("byte offset 6");
  }

  @Test
  void failFastPassesABadValueInAColumnThatIsNotRead() {
    assertThat(csv("k,n\na,oops\n").declare("k string, n long").select("k").values())
        .containsExactly("a");
  }

  @Test
  void skipRowDropsTheSameRowsWhateverIsSelected() {
    TextFixture table = badRows("skip_row").select("k");
    assertThat(table.values()).containsExactly("a", "d");
    assertThat(table.count(Counter.ROWS_READ)).isEqualTo(4);
    assertThat(table.count(Counter.DROPPED_ROWS)).isEqualTo(2);
    assertThat(table.warnings()).singleElement().asString().contains("dropped", "rejects");
  }

  @Test
  void nullFieldKeepsTheRowOfABadValue() {
    TextFixture table = badRows("null_field");
    assertThat(table.rows()).containsExactly(row("a", 1L), row("b", null), row("d", 3L));
    assertThat(table.count(Counter.NULLED_VALUES)).isEqualTo(1);
    assertThat(table.count(Counter.MALFORMED_ROWS)).isEqualTo(2);
  }

  @Test
  void aBudgetCountsBadValuesInColumnsThatAreNotRead() {
    TextFixture table = badRows("null_field").set("max_errors", 9).select("k");
    assertThat(table.values()).containsExactly("a", "b", "d");
    assertThat(table.count(Counter.MALFORMED_ROWS)).isEqualTo(2);
  }

  @Test
  void rejectsHoldEachProblemWithItsRecord() {
    assertThat(badRows("fail_fast").rejects())
        .extracting(
            reject -> row(reject.line(), reject.byteOffset(), reject.column(), reject.raw()))
        .containsExactlyInAnyOrder(row(3L, 8L, "n", "b,oops"), row(4L, 15L, null, "c,2,surplus"));
  }

  @Test
  void aLimitStopsBeforeALaterBadRow() {
    assertThat(badRows("fail_fast").first(1).rows()).containsExactly(row("a", 1L));
  }

  @Property(seed = "11", tries = 300)
  void theFilterKeepsExactlyTheRowsThatMatch(@ForAll long seed) {
    var random = new Random(seed);
    var text = new StringBuilder("id,n,x,s,d\n");
    List<Map<String, Object>> rows = new ArrayList<>();
    for (long id = 0; id < 60; id++) {
      Map<String, Object> values = new HashMap<>(Map.of("id", id));
      text.append(id);
      for (String column : List.of("n", "x", "s", "d")) {
        Object value = random.nextInt(5) == 0 ? null : value(column, random);
        values.put(column, value);
        text.append(',').append(value == null ? "" : value);
      }
      text.append('\n');
      rows.add(values);
    }
    Predicate filter = predicate(random, 2);
    List<Object> expected =
        rows.stream()
            .filter(
                values ->
                    ValueRange.mayMatch(
                        filter, column -> ValueRange.of(values.get(column.dotted()))))
            .map(values -> values.get("id"))
            .toList();
    TextFixture table =
        csv(text.toString()).declare("id long, n long, x double, s string, d decimal(5,1)");
    assertThat(table.where(filter).select("id").withSizes(200, 64).values()).isEqualTo(expected);
  }

  private static Predicate predicate(Random random, int depth) {
    String column = List.of("n", "x", "s", "d").get(random.nextInt(4));
    return switch (random.nextInt(depth == 0 ? 4 : 6)) {
      case 0 -> new Predicate.IsNull(ColumnPath.of(column), random.nextBoolean());
      case 1 ->
          new Predicate.Comparison(
              ColumnPath.of(column),
              List.of(Operator.values()).get(random.nextInt(6)),
              value(column, random));
      case 2 ->
          new Predicate.In(
              ColumnPath.of(column),
              Set.copyOf(List.of(value(column, random), value(column, random))),
              random.nextBoolean());
      case 3 ->
          new Predicate.HasText(
              ColumnPath.of("s"),
              List.of(Predicate.TextPosition.values()).get(random.nextInt(3)),
              UTF8String.fromString("a"),
              random.nextBoolean());
      case 4 ->
          new Predicate.And(List.of(predicate(random, depth - 1), predicate(random, depth - 1)));
      default ->
          new Predicate.Or(List.of(predicate(random, depth - 1), predicate(random, depth - 1)));
    };
  }

  private static Object value(String column, Random random) {
    int pick = random.nextInt(5);
    return switch (column) {
      case "n" -> pick - 2L;
      case "x" -> List.of(-1.5, 0.0, 2.0, Double.POSITIVE_INFINITY, Double.NaN).get(pick);
      case "s" -> UTF8String.fromString(List.of("a", "ab", "ba", "z", "é").get(pick));
      default -> BigDecimal.valueOf(pick * 5L - 10, 1);
    };
  }
}
