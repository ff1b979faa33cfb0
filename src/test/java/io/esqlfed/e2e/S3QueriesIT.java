package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.storage.OtherObjectStore;
import io.esqlfed.storage.S3Gate;
import io.esqlfed.storage.S3Gate.Kind;
import io.esqlfed.storage.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests what queries cost on S3, in requests and bytes, and how they handle its faults. */
class S3QueriesIT {
  private static final S3Server S3 = S3Server.shared();
  private static final String BUCKET = S3.newBucket();
  private static final String DECLARED =
      "{\"dynamic\": false, \"properties\": {\"t\": {\"type\": \"date\"}, \"n\": {\"type\": \"long\"}}}";

  @RegisterExtension final SparkExtension spark = new SparkExtension();
  private final S3Gate gate = S3.gate();

  @BeforeAll
  static void uploadThreeYearsOfDays() {
    var folder = DateTimeFormatter.ofPattern("'days/year='yyyy'/month='MM'/day='dd", Locale.ROOT);
    for (LocalDate day = LocalDate.of(2024, 1, 1); day.getYear() < 2027; day = day.plusDays(1)) {
      S3.put(BUCKET, folder.format(day) + "/a.csv", "t,n\n" + (day + "T12:00:00Z,1\n").repeat(12));
    }
  }

  @BeforeEach
  void useTheServer() {
    S3.hadoopSettings().forEach(spark.session().conf()::set);
    gate.reset();
  }

  @AfterEach
  void resetGate() {
    gate.reset();
  }

  @ParameterizedTest
  @CsvSource({
    "days/**/*.csv, year = 2026 AND month = 3 AND day = 5",
    "days/year=*/month=*/day=*/*.csv, year = 2026 AND month = 3 AND day = 5",
    "days, t >= '2026-03-05' AND t < '2026-03-06'"
  })
  void oneDayOfThreeYearsTakesFewListingsAndOneFile(String resource, String filter) {
    Dataset<Row> days =
        load(resource, "mappings", DECLARED, "partition_spec", "year(t), month(t), day(t)");

    assertThat(rows(days.where(filter).selectExpr("sum(n)"))).containsExactly("12");
    assertThat(gate.keys(Kind.LIST)).hasSizeLessThanOrEqualTo(15);
    assertThat(gate.keys(Kind.GET)).containsExactly("days/year=2026/month=03/day=05/a.csv");
    assertThat(gate.keys(Kind.HEAD)).isSubsetOf("days").hasSizeLessThanOrEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"days", "days/year=*/month=*/day=*/*.csv"})
  void oneDayTakesFewListingsOnAnotherObjectStoreToo(String resource) {
    useAnotherFileSystem();
    Dataset<Row> days = load(resource, "mappings", DECLARED);

    assertThat(rows(days.where("year = 2026 AND month = 3 AND day = 5").selectExpr("sum(n)")))
        .containsExactly("12");
    assertThat(gate.keys(Kind.LIST)).hasSizeLessThanOrEqualTo(15);
    assertThat(gate.keys(Kind.GET)).containsExactly("days/year=2026/month=03/day=05/a.csv");
  }

  @Test
  void foldersThatAQuickSampleOnlySawStillTypeTheirKeys() {
    useAnotherFileSystem();
    for (String shop : "1 2 3 4 5 6 7 8 9 web".split(" ", -1)) {
      S3.put(BUCKET, "shops/shop=" + shop + "/year=2026/a.csv", "t,n\n,1\n");
    }

    assertThat(rows(load("shops", "mappings", DECLARED).selectExpr("max(shop)", "sum(n)")))
        .containsExactly("web|10");
  }

  @Test
  void aChosenSampleSizeIsListedInFull() {
    useAnotherFileSystem();
    IntStream.range(1, 10).forEach(i -> S3.put(BUCKET, "late/a=" + i + "/a.csv", "t,n\n,1\n"));
    S3.put(BUCKET, "late/a=99/b=1/a.csv", "t,n\n,1\n");

    assertThat(failure(() -> load("late", "mappings", DECLARED).collect()))
        .contains("Raise partition_sample_size");
    assertThat(
            rows(
                load("late", "mappings", DECLARED, "partition_sample_size", "100")
                    .selectExpr("sum(b)")))
        .containsExactly("1");
  }

  @Test
  void anotherObjectStoreTakesOneHeadForASmallFileAndTwoForALargeOne() {
    useAnotherFileSystem();
    S3.put(BUCKET, "large.csv", "t,n\n" + lines(900_000, ",%d"));

    assertThat(rows(load("days/year=2025/month=01/*/*", "mappings", DECLARED).selectExpr("sum(n)")))
        .containsExactly("" + 31 * 12);
    assertThat(gate.keys(Kind.HEAD)).hasSize(31).doesNotHaveDuplicates();

    Dataset<Row> large = load("large.cs?", "mappings", DECLARED, "target_split_size", "1gb");
    gate.clearCounts();
    assertThat(rows(large.selectExpr("sum(n)"))).containsExactly("405000450000");
    assertThat(gate.keys(Kind.HEAD)).containsExactly("large.csv", "large.csv");
  }

  @Test
  void requestsCarryTheirTaskAndItsLocalProperties() {
    useAnotherFileSystem();
    OtherObjectStore.CALLS.clear();
    spark.session().sparkContext().setLocalProperty(OtherObjectStore.PROPERTY, "ada");
    try {
      assertThat(
              rows(load("days/year=2025/month=02/*/*", "mappings", DECLARED).selectExpr("sum(n)")))
          .containsExactly("" + 28 * 12);
    } finally {
      spark.session().sparkContext().setLocalProperty(OtherObjectStore.PROPERTY, null);
    }

    assertThat(OtherObjectStore.CALLS)
        .containsOnly("list on the driver as ada", "open in a task as ada");
  }

  @Test
  void anUnrelatedSettingMissesNoCache() {
    load("days/year=2024/month=05/day=01/*").schema();
    spark.sql("SET x=1");
    gate.clearCounts();

    assertThat(load("days/year=2024/month=05/day=01/*").columns()).contains("t", "n");
    assertThat(gate.keys(Kind.GET)).isEmpty();
  }

  @Test
  void aFoldersMarkerCostsNoSearchForIrregularKeys() {
    S3.put(BUCKET, "marked/", "");
    S3.put(BUCKET, "marked/a.csv", "n\n1\n");

    assertThat(rows(load("marked/*.csv"))).containsExactly("1");
    assertThat(gate.keys(Kind.LIST)).containsOnly("marked/");
  }

  @Test
  void aLimitOpensOnlyTheFirstFile() {
    assertThat(rows(load("days/**", "mappings", DECLARED).limit(10))).hasSize(10);
    assertThat(gate.keys(Kind.GET)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"csv, '%d,x', 'n,s'", "ndjson, '{\"n\": %d}', ''"})
  void aSmallFileTakesOneGetOnceItsSchemaIsCached(String format, String record, String header) {
    for (int rows : List.of(1, 40_000)) {
      S3.put(BUCKET, "small/" + rows + "." + format, header + "\n" + lines(rows, record));
    }
    load("small/*." + format).schema();
    gate.clearCounts();

    assertThat(rows(load("small/*." + format).selectExpr("count(n)"))).containsExactly("40001");
    assertThat(gate.keys(Kind.GET))
        .containsExactlyInAnyOrder("small/1." + format, "small/40000." + format);
    assertThat(gate.keys(Kind.HEAD)).isEmpty();
    assertThat(gate.keys(Kind.LIST)).hasSize(1);
  }

  @Test
  void twoOfTwentyParquetColumnsFetchUnderAFifthOfTheFile() throws IOException {
    long length = uploadParquet("wide.parquet");

    assertThat(rows(load("wide.parquet").selectExpr("count(c3 % 2)", "count(c7 % 2)")))
        .containsExactly("20000|20000");
    assertThat(gate.bytesFetched()).isBetween(length / 12, length / 5);
  }

  @Test
  void resultsStayExactWhenATenthOfRequestsFail() throws IOException {
    uploadParquet("faults.parquet");
    S3.put(BUCKET, "faults.csv", "n,s\n" + lines(50_000, "%d,\"two\nlines\""));
    gate.disturb(0.1, 2026);

    assertThat(rows(load("days/year=2025/month=0[1-3]/*/*").selectExpr("sum(n)")))
        .containsExactly("" + 90 * 12);
    assertThat(
            rows(
                load("faults.csv", "target_split_size", "64kb")
                    .selectExpr("sum(n)", "count(DISTINCT s)")))
        .containsExactly("1250025000|1");
    assertThat(rows(load("faults.parquet").selectExpr("sum(n)", "count(c3 % 2)", "count(c9 % 2)")))
        .containsExactly("199990000|20000|20000");
    assertThat(gate.requests()).hasSizeGreaterThan(200);
  }

  @ParameterizedTest
  @CsvSource({"true, changed", "false, was deleted"})
  void aFileThatGoesInMidQueryFailsByName(boolean isReplaced, String outcome) {
    String key = "gone/" + isReplaced + ".csv";
    S3.put(BUCKET, key, "t,n\n" + lines(20_000, ",%d"));
    var begun = new AtomicBoolean();
    gate.decide(
        request -> {
          if (request.kind() == Kind.GET && begun.getAndSet(true)) {
            if (isReplaced) {
              S3.put(BUCKET, key, "t,n\n" + lines(20_000, ",%d").replace('1', '2'));
            } else {
              S3.delete(BUCKET, key);
            }
          }
          return S3Gate.Transit.PASS;
        });

    assertThat(
            failure(() -> load(key, "mappings", DECLARED, "target_split_size", "80kb").collect()))
        .contains("s3://" + BUCKET + "/" + key + " " + outcome);
  }

  @Test
  void aDatasetsRegionSignsItsRequests() {
    assertThat(load("days/year=2024/month=01/day=01", "region", "eu-north-1").count())
        .isEqualTo(12);
    assertThat(gate.requests())
        .allMatch(request -> request.authorization().contains("/eu-north-1/"));
  }

  private void useAnotherFileSystem() {
    spark.session().conf().set("fs.s3.impl", OtherObjectStore.class.getName());
  }

  private Dataset<Row> load(String resource, String... options) {
    return spark.reader(options).load("s3://" + BUCKET + "/" + resource);
  }

  /** Uploads a file with a counter and nineteen columns that do not compress. */
  private long uploadParquet(String key) throws IOException {
    String columns =
        IntStream.range(1, 20)
            .mapToObj(i -> "(hash(n, " + i + ") >> 1)::BIGINT c" + i)
            .collect(Collectors.joining(", "));
    DuckParquet.write(spark, key, "SELECT n, " + columns + " FROM range(20000) r(n)");
    byte[] content = Files.readAllBytes(spark.folder().resolve(key));
    S3.put(BUCKET, key, content);
    return content.length;
  }

  private static String lines(int count, String template) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> template.replace("%d", "" + i) + "\n")
        .collect(Collectors.joining());
  }
}
