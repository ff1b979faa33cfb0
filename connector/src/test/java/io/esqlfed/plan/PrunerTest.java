package io.esqlfed.plan;

import static io.esqlfed.filter.Predicate.Operator.EQ;
import static io.esqlfed.filter.Predicate.Operator.GE;
import static io.esqlfed.filter.Predicate.Operator.LT;
import static io.esqlfed.plan.InventedDataset.DECLARED;
import static io.esqlfed.plan.InventedDataset.and;
import static io.esqlfed.plan.InventedDataset.is;
import static io.esqlfed.plan.InventedDataset.micros;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.storage.InventedStorage;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which folders a filter lets the listing skip. */
class PrunerTest {
  private static final String BY_PARTS = "'year='yyyy'/month='MM'/day='dd";
  private static final String PARTS = "year(t), month(t), day(t)";
  private static final Predicate ONE_DAY =
      and(
          new Predicate.IsNull(ColumnPath.of("t"), true),
          is("t", GE, micros("2026-03-05T00:00:00Z")),
          is("t", LT, micros("2026-03-06T00:00:00Z")));

  private final InventedStorage storage = new InventedStorage(true);

  @ParameterizedTest
  @ValueSource(strings = {"**", "*/*/*/*.csv", "year=*/month=*/day=*/*"})
  void oneDayListsOneFolderALevel(String resource) {
    var dataset = threeYears(BY_PARTS, resource, "partition_spec", PARTS);
    List<String> path =
        List.of("", "year=2026/", "year=2026/month=03/", "year=2026/month=03/day=05/");

    for (Predicate filter :
        List.of(ONE_DAY, and(is("year", EQ, 2026L), is("month", EQ, 3L), is("day", EQ, 5L)))) {
      assertThat(dataset.select(filter)).containsExactly("year=2026/month=03/day=05/a.csv");
      assertThat(storage.takeRequests()).isEqualTo(path);
    }
  }

  @Test
  void aFolderThatMatchesWhollyIsListedAsOneTree() {
    var dataset = threeYears(BY_PARTS, "**", "partition_spec", PARTS);

    assertThat(dataset.select(is("t", GE, micros("2025-12-01T00:00:00Z")))).hasSize(31 + 365);
    assertThat(storage.takeRequests())
        .containsExactlyInAnyOrder("", "year=2025/", "year=2025/month=12/", "year=2026/");
  }

  @Test
  void aFilterThatFoldersSayNothingOfCostsOneTree() {
    var dataset = threeYears(BY_PARTS, "**", "partition_spec", PARTS);

    assertThat(dataset.select(new Predicate.Or(List.of(is("day", EQ, 5L), is("n", EQ, 1L)))))
        .hasSize(1096);
    assertThat(storage.takeRequests()).containsOnly("");
  }

  @Test
  void aJoinKeysNullTestCostsOneTree() {
    assertThat(threeYears(BY_PARTS, "**").select(new Predicate.IsNull(ColumnPath.of("day"), true)))
        .hasSize(1096);
    assertThat(storage.takeRequests()).containsOnly("");
  }

  @Test
  void aTemplatePrunesFoldersWhereThePatternFixesTheDepth() {
    var dataset =
        threeYears(
            "yyyy/MM/dd",
            "*/*/*/*",
            "partition_path",
            "{year}/{month}/{day}",
            "partition_spec",
            PARTS);

    assertThat(dataset.select(ONE_DAY)).containsExactly("2026/03/05/a.csv");
    assertThat(storage.takeRequests()).containsExactly("", "2026/", "2026/03/", "2026/03/05/");
  }

  @Test
  void aTemplateAtAnyDepthMissesNoDeeperFile() {
    storage.with("2024/late/2026/03/05/a.csv");
    var dataset =
        threeYears(
            "yyyy/MM/dd", "**", "partition_path", "{year}/{month}/{day}", "partition_spec", PARTS);

    assertThat(dataset.select(ONE_DAY))
        .containsExactly("2024/late/2026/03/05/a.csv", "2026/03/05/a.csv");
  }

  @Test
  void aPrefixOfThePathPrunesFolders() {
    var dataset = threeYears("yyyy/MM/dd", "**");
    var prefix = UTF8String.fromString(InventedStorage.ROOT + "2025/02/");

    assertThat(
            dataset.select(
                new Predicate.HasText(
                    ColumnPath.parse("_file.path"), Predicate.TextPosition.START, prefix, false)))
        .hasSize(28);
    assertThat(storage.takeRequests()).containsExactly("", "2025/", "2025/02/");
  }

  @Test
  void aFilterThatKeepsNothingIsNoError() {
    assertThat(threeYears(BY_PARTS, "**").select(is("year", EQ, 1999L))).isEmpty();
    assertThat(storage.takeRequests()).containsExactly("");
  }

  private InventedDataset threeYears(String layout, String resource, String... settings) {
    var folder = DateTimeFormatter.ofPattern(layout, Locale.ROOT);
    storage.with(
        LocalDate.of(2024, 1, 1)
            .datesUntil(LocalDate.of(2027, 1, 1))
            .map(day -> folder.format(day) + "/a.csv")
            .toList());
    String[] all =
        Stream.concat(
                Stream.of("mappings", DECLARED, "partition_sample_size", "10"), Stream.of(settings))
            .toArray(String[]::new);
    var dataset = InventedDataset.of(storage, resource, all);
    storage.takeRequests();
    return dataset;
  }
}
