package io.esqlfed.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.EsqlfedException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests how one file of a dataset may and may not affect the values of another. */
class NeighbouringFilesIT {
  /** Each list holds values that one file might have in a column. */
  private static final List<List<String>> NUMBERS =
      List.of(
          List.of("1.250", "2.125", "7"),
          List.of("1.250", "2.125", "0.5", "NA"),
          List.of("1.250", "1.250,50", "12,5", "2.000.000"),
          List.of("1,250", "1,250.50", "1.250", "2,000,000"),
          List.of("1,250", "0,5", "1 250,5", "3"),
          List.of("5.25-", "1.250-", "1.250", "inf"),
          List.of("98765432109876.99", "0.30000000000000004", "1.0000000000000001", "1e3"),
          List.of("9007199254740993", "12", "-4"));

  private static final List<List<String>> TIMES =
      List.of(
          List.of("01/02/2026", "31/01/2026"),
          List.of("01/02/2026", "12/31/2026"),
          List.of("01.02.2026", "2026-02-01", "1 Feb 2026"),
          List.of("2026-02-01 10:00:00", "2026-02-01"),
          List.of("2026-02-01 10:00:00 UTC", "2026-02-01T10:00:00+02:00"));

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void aValueThatIsTypedAloneIsTheSameOrTextOrAnErrorInAnyDataset() {
    spark.session().conf().set("spark.sql.session.timeZone", "America/New_York");
    int compared = 0;
    for (int seed = 0; seed < 200; seed++) {
      var random = new Random(seed);
      List<List<String>> kinds = seed % 4 == 0 ? TIMES : NUMBERS;
      String delimiter = List.of(",", ";", "\t").get(random.nextInt(3));
      String neighbour = file(kinds, random.nextInt(4) == 0 ? "," : delimiter, random);
      String own = file(kinds, delimiter, random);
      spark.write(seed + "/a.csv", neighbour);
      spark.write(seed + "/b.csv", own);
      Optional<List<Object>> alone = typedValues(spark.reader().load(spark.path(seed + "/b.csv")));
      // Under first_file_wins, inference never sees the file.
      String resolution = random.nextBoolean() ? "union_by_name" : "first_file_wins";

      Optional<List<Object>> together =
          alone.isEmpty()
              ? alone
              : typedValues(
                  spark
                      .reader("schema_resolution", resolution)
                      .load(spark.path(seed + "/"))
                      .where("_file.name = 'b.csv'"));

      if (together.isPresent()) {
        assertThat(together)
            .as("%s beside %s under %s", own, neighbour, resolution)
            .isEqualTo(alone);
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(30);
  }

  private static String file(List<List<String>> kinds, String delimiter, Random random) {
    List<String> values = kinds.get(random.nextInt(kinds.size()));
    return random
        .ints(1 + random.nextInt(3), 0, values.size())
        .mapToObj(i -> "x" + delimiter + '"' + values.get(i) + "\"\n")
        .collect(Collectors.joining("", "k" + delimiter + "v\n", ""));
  }

  /** Returns the values of v, whatever their width, or nothing if they are text or unreadable. */
  private static Optional<List<Object>> typedValues(Dataset<Row> data) {
    DataType type = data.schema().apply("v").dataType();
    if (type instanceof StringType) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          data
              .selectExpr(type instanceof NumericType ? "v" : "CAST(v AS TIMESTAMP)")
              .collectAsList()
              .stream()
              .map(row -> comparable(row.get(0)))
              .toList());
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      assertThat(ExceptionUtils.throwableOfType(e, EsqlfedException.class)).isNotNull();
      return Optional.empty();
    }
  }

  private static Object comparable(Object value) {
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? new BigDecimal(number.toString()).stripTrailingZeros()
        : String.valueOf(value);
  }

  @Test
  void aFileThatInferenceNeverSawDoesNotTakeOnDecimalCommas() {
    spark.write("a.csv", "k,v\nx,\"1.250,50\"\n");
    spark.write("b.csv", "k,v\ny,1.250\n");
    assertThat(SparkExtension.rows(spark.load("*.csv"))).containsExactly("x|1.250,50", "y|1.250");
    assertThat(
            SparkExtension.failure(
                () -> spark.load("*.csv", "schema_resolution", "first_file_wins").collect()))
        .contains("b.csv", "1.250", "two ways");
  }

  @Test
  void oneFileProvesBackslashEscapesForThoseWithItsHeader() {
    spark.write("a.csv", "k,s\n" + "0,plain\n".repeat(10_000) + "1,\"say \\\"hi\\\", go\"\n");
    spark.write("b.csv", "k,s\n2,\"go, C:\\\\tmp\"\n");
    spark.write("c.csv", "k,s\n3,\"D:\\out\\\"\n");
    spark.write("d.csv", "s,k\n\"go, C:\\\\tmp\",4\n");
    spark.load("*.csv");
    assertThat(spark.rows("SELECT s FROM t WHERE k > 0 ORDER BY k"))
        .containsExactly("say \"hi\", go", "go, C:\\tmp", "D:\\out\\", "go, C:\\\\tmp");
  }

  @Test
  void whatSparkWritesAsCsvComesBackTheSame() {
    Dataset<Row> written =
        spark.sql(
            "SELECT * FROM VALUES (1, r'\\\\srv\\share, 2nd'), (2, r'C:\\tmp'), (3, ''), (4, 'a \"b\"'), (5, NULL) AS v(k, s)");
    written.repartition(5).write().option("header", true).csv(spark.path("out"));
    assertThat(SparkExtension.rows(spark.load("out")))
        .containsExactlyInAnyOrderElementsOf(SparkExtension.rows(written));
  }
}
