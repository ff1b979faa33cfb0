package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads 100 rows in several splits. The first of every ten is malformed. */
class ErrorBudgetIT {
  private static final int GOOD_ROWS = 90;

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @BeforeEach
  void writeFile() {
    spark.write("a.csv", "n\n" + ("x\n" + "1\n".repeat(9)).repeat(10));
  }

  @ParameterizedTest
  @CsvSource({"max_errors, 10, 9", "max_error_ratio, 0.1, 0.099"})
  void isExactWhenADataFrameRunsTwice(String setting, String reached, String exceeded) {
    Dataset<Row> within = load(setting, reached);
    Dataset<Row> over = load(setting, exceeded);
    assertThat(within.rdd().getNumPartitions()).isGreaterThan(2);
    for (int run = 0; run < 2; run++) {
      assertThat(rows(within)).hasSize(GOOD_ROWS);
      assertThat(failure(over::collect)).contains(setting + " is " + exceeded, "inspect=rejects");
    }
  }

  @ParameterizedTest
  @CsvSource({"max_errors, 10, 9", "max_error_ratio, 0.1, 0.099"})
  void isExactWhenEveryTaskRunsTwice(String setting, String reached, String exceeded) {
    assertThat(collectAtSecondAttempt(load(setting, reached))).hasSize(GOOD_ROWS).containsOnly(1);
    assertThat(failure(() -> collectAtSecondAttempt(load(setting, exceeded)))).contains(setting);
  }

  @ParameterizedTest
  @CsvSource({"max_errors, 10, 9", "max_error_ratio, 0.1, 0.099"})
  void isExactWhenATableIsJoinedToItself(String setting, String reached, String exceeded) {
    String join = "SELECT count(*) FROM t a JOIN t b USING (n)";
    load(setting, reached).createOrReplaceTempView("t");
    assertThat(spark.rows(join)).containsExactly(String.valueOf(GOOD_ROWS * GOOD_ROWS));
    load(setting, exceeded).createOrReplaceTempView("t");
    assertThat(failure(() -> spark.rows(join))).contains(setting);
  }

  @Test
  void aSortThatReadsEachSplitTwiceCountsOnce() {
    assertThat(rows(load("max_errors", "10").orderBy("n"))).hasSize(GOOD_ROWS);
  }

  @ParameterizedTest
  @CsvSource({"max_errors, 9", "max_error_ratio, 0.099"})
  void aWriteThatExceedsItCommitsNothing(String setting, String exceeded) {
    assertThat(failure(() -> load(setting, exceeded).write().csv(spark.path("out"))))
        .contains(setting);
    assertThat(spark.folder().resolve("out")).isDirectoryNotContaining("glob:**/{part-*,_SUCCESS}");
  }

  @Test
  void aScanThatALimitStopsIsNotJudgedByTheRatio() {
    assertThat(rows(load("max_error_ratio", "0.01").limit(3))).hasSize(3);
  }

  private Dataset<Row> load(String setting, String limit) {
    return spark
        .reader("error_mode", "skip_row", "target_split_size", "50b", setting, limit)
        .schema("n long")
        .load(spark.path("a.csv"));
  }

  /** Returns the task attempt behind each row. A first attempt reads everything and then fails. */
  private static List<Integer> collectAtSecondAttempt(Dataset<Row> data) {
    MapPartitionsFunction<Row, Integer> failingOnce =
        rows -> {
          int attempt = TaskContext.get().attemptNumber();
          List<Integer> attempts = new ArrayList<>();
          rows.forEachRemaining(row -> attempts.add(attempt));
          if (attempt == 0) {
            throw new IOException("the first attempt is lost");
          }
          return attempts.iterator();
        };
    return data.mapPartitions(failingOnce, Encoders.INT()).collectAsList();
  }
}
