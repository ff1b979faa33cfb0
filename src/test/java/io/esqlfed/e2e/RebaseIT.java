package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.parquet.ParquetBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks the handling of Spark's rebase settings against Spark's own reader. */
final class RebaseIT {
  private static final String DATETIME = "spark.sql.parquet.datetimeRebaseModeInRead";
  private static final String INT96 = "spark.sql.parquet.int96RebaseModeInRead";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @ParameterizedTest
  @CsvSource({"LEGACY, CORRECTED, America/Los_Angeles", "corrected, legacy, Asia/Kolkata"})
  void settingsAndOptionsMeanWhatTheyDoToSpark(String datetime, String int96, String zone) {
    String file = spark.write("a.parquet", oldValues()).toString();
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      set(datetime, int96);
      List<String> expected = rows(spark.session().read().parquet(file));
      assertThat(rows(spark.load("a.parquet"))).hasSize(500).isEqualTo(expected);

      set("EXCEPTION", "EXCEPTION");
      assertThat(
              rows(
                  spark.load(
                      "a.parquet", "datetimeRebaseMode", datetime, "int96RebaseMode", int96)))
          .isEqualTo(expected);
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "d, datetime",
    "millis, datetime",
    "micros, datetime",
    "days, datetime",
    "old, int96"
  })
  void exceptionRefusesWhatSparkRefuses(String column, String setting) {
    String file = spark.write("a.parquet", oldValues()).toString();
    set("EXCEPTION", "EXCEPTION");

    assertThatThrownBy(() -> rows(spark.session().read().parquet(file).select(column)))
        .hasStackTraceContaining("READ_ANCIENT_DATETIME");
    assertThat(failure(() -> rows(spark.load("a.parquet").select(column))))
        .contains("`" + column + "`", setting + "_rebase_mode=legacy");
    assertThat(rows(spark.load("a.parquet").select("local")))
        .isEqualTo(rows(spark.session().read().parquet(file).select("local")));
  }

  @Test
  void aChangedSettingReachesLoadedViewsAndNoCachedFooterResultOutlivesIt() {
    DuckParquet.write(spark, "a.parquet", "SELECT DATE '1000-01-06' d");
    spark.load("a.parquet");
    assertThat(spark.rows("SELECT min(d) FROM t")).containsExactly("1000-01-06");

    set("LEGACY", "LEGACY");

    assertThat(spark.rows("SELECT min(d) FROM t")).containsExactly("1000-01-01");
    assertThat(spark.rows("SELECT d FROM t WHERE d < DATE '1000-01-02'"))
        .containsExactly("1000-01-01");
  }

  @Test
  void rowsCachedUnderOneModeDoNotServeATableLoadedUnderAnother() {
    DuckParquet.write(spark, "a.parquet", "SELECT DATE '1000-01-06' d");
    Dataset<Row> cached = spark.load("a.parquet").cache();
    try {
      assertThat(rows(cached)).containsExactly("1000-01-06");
      set("LEGACY", "LEGACY");
      assertThat(rows(spark.load("a.parquet"))).containsExactly("1000-01-01");
    } finally {
      cached.unpersist();
    }
  }

  @Test
  void aStoredDatasetFollowsTheSessionEvenOnceItIsCached() {
    DuckParquet.write(spark, "a.parquet", "SELECT DATE '1000-01-06' d");
    spark.session().conf().set("spark.sql.catalog.old", "io.esqlfed.catalog.EsqlfedCatalog");
    spark.session().conf().set("spark.sql.catalog.old.location", spark.path("catalog"));
    spark.sql(
        "CREATE TABLE old.default.d USING esqlfed LOCATION '" + spark.path("a.parquet") + "'");
    Dataset<Row> earlier = spark.session().table("old.default.d");
    spark.sql("CACHE TABLE old.default.d");
    try {
      set("LEGACY", "LEGACY");
      assertThat(spark.rows("SELECT d FROM old.default.d")).containsExactly("1000-01-01");
    } finally {
      spark.session().catalog().clearCache();
    }
    assertThat(rows(earlier.select("d"))).containsExactly("1000-01-01");
  }

  @Test
  void aModeWhoseTwoNamesDisagreeIsRefused() {
    assertThat(
            failure(
                () ->
                    spark.load(
                        "a.parquet",
                        "int96RebaseMode",
                        "LEGACY",
                        "int96_rebase_mode",
                        "corrected")))
        .contains("int96_rebase_mode", "disagree");
  }

  private void set(String datetime, String int96) {
    spark.session().conf().set(DATETIME, datetime);
    spark.session().conf().set(INT96, int96);
  }

  /** Returns a file with times from the year 1 to 2000, and a footer that names no calendar. */
  private static byte[] oldValues() {
    var builder =
        new ParquetBuilder(
            """
            required int32 d (DATE); required int64 millis (TIMESTAMP(MILLIS,true));
            required int64 micros (TIMESTAMP(MICROS,true)); required int96 old;
            required int64 local (TIMESTAMP(MICROS,false)); repeated int32 days (DATE);""");
    var random = new Random(17);
    for (int row = 0; row < 500; row++) {
      int day = 11_000 - random.nextInt(730_000);
      long ofDay = random.nextInt(86_400_000);
      long millis = day * 86_400_000L + ofDay;
      byte[] int96 =
          ByteBuffer.allocate(12)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putLong(ofDay * 1_000_000)
              .putInt(day + 2_440_588)
              .array();
      builder.row(day, millis, millis * 1000 + 7, int96, millis * 1000, List.of(day));
    }
    return builder.build();
  }
}
