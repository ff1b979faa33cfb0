package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests files that a streaming job's log, or Databricks' markers, do not count as committed. */
class CommitLogsIT {
  private static final String N =
      "{\"dynamic\": false, \"properties\": {\"n\": {\"type\": \"long\"}}}";

  /** Spark escapes its colon and percent sign in the folder's name, and then again in the log. */
  private static final String KEY = "a b:é+100%";

  private static final String ENTRY = "{\"path\":\"s3a://old/sink/%s\",\"action\":\"%s\"}";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "parquet"})
  void aRealJobsLogIsObeyedAsItGrowsAndAfterAMove(String format) throws Exception {
    stream(format, 1, 2);
    Path committed;
    try (Stream<Path> files = Files.walk(spark.folder().resolve("out"))) {
      committed =
          files.filter(it -> it.getFileName().toString().startsWith("part-")).findAny().get();
    }
    Files.copy(committed, committed.resolveSibling("part-00000-failed-attempt." + format));
    String partition = "out/" + committed.getParent().getFileName();

    Dataset<Row> loaded = spark.load("out");
    assertThat(rows(loaded)).containsExactlyInAnyOrder("1|" + KEY, "2|" + KEY);

    stream(format, 3, 4);
    assertThat(spark.folder().resolve("out/_spark_metadata/2.compact")).exists();
    Files.delete(spark.folder().resolve("out/_spark_metadata/0"));
    assertThat(numbers(loaded)).containsExactly("1", "2", "3", "4");
    for (String resource : List.of(partition, partition + "/part-*", "out/*/*." + format)) {
      assertThat(numbers(spark.load(resource))).containsExactly("1", "2", "3", "4");
    }

    Files.move(spark.folder().resolve("out"), spark.folder().resolve("moved here"));
    assertThat(numbers(spark.load("moved here", "mappings", N).where("k LIKE 'a%'")))
        .containsExactly("1", "2", "3", "4");
  }

  @Test
  void inspectionSaysWhyAFileIsLeftOutAndTheLogItselfIsNoWarning() {
    sink("0", "v1\n" + ENTRY.formatted("k=1/a.csv", "add"));
    assertThat(rows(spark.load("out", "inspect", "warnings"))).isEmpty();

    spark.write("out/k=2/a.csv", "n\n2\n");

    assertThat(excludedBy("a.csv"))
        .containsExactly("null", "not committed in " + spark.path("out/_spark_metadata"));
    assertThat(rows(spark.load("out", "inspect", "warnings")))
        .singleElement()
        .asString()
        .contains("files_uncommitted", "1 of 2", "k=2/a.csv");
    assertThat(failure(() -> spark.load("out/k=2").collect()))
        .contains("No files match", "_spark_metadata");
  }

  @Test
  void aFileThatTheLogDeletesIsNotRead() {
    sink(
        "0",
        "v1\n" + ENTRY.formatted("k=1/a.csv", "add") + "\n" + ENTRY.formatted("k=1/b.csv", "add"));
    sink("1", "v1\n" + ENTRY.formatted("k=1/a.csv", "delete"));
    spark.write("out/_spark_metadata/.2.1f2e.tmp", "v");
    spark.write("out/k=1/b.csv", "n\n2\n");

    assertThat(numbers(spark.load("out"))).containsExactly("2");
  }

  @Test
  void aLogDoesNotApplyToNamedFilesOrFoldersThatASinkCannotWrite() {
    sink("0", "v1");
    spark.write("out/lookup/b.csv", "n\n2\n");

    assertThat(numbers(spark.load("out"))).containsExactly("2");
    assertThat(numbers(spark.load("out/k=1/a.csv"))).containsExactly("1");
  }

  @Test
  void aSampleGoesOnPastUncommittedFiles() {
    sink("0", "v1\n" + ENTRY.formatted("k=9/a.csv", "add"));
    Stream.of(2, 3, 4, 9).forEach(k -> spark.write("out/k=" + k + "/a.csv", "n\n" + k + "\n"));

    assertThat(rows(spark.load("out", "mappings", N, "partition_sample_size", "1")))
        .containsExactly("9|9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 | ''               | _spark_metadata/0 is damaged",
        "0 | v2               | v1",
        "0 | v1;{\"path\":\"f | not complete JSON",
        "0 | v1;{\"size\":1}  | no path",
        "1 | v1               | batch 0 is missing"
      })
  void aDamagedLogIsNamed(String batch, String lines, String reason) {
    sink(batch, lines.replace(';', '\n'));

    assertThat(failure(() -> spark.load("out/k=1").collect()))
        .contains(spark.path("out/_spark_metadata"), reason);
  }

  @Test
  void databricksMarkersHideUnfinishedFailedAndOverwrittenFiles() {
    for (String job : List.of("1", "2", "3", "4", "5")) {
      spark.write("out/k=1/" + part(job, "a"), "n\n" + job + "\n");
    }
    // Job 1 was overwritten by 2, which also had a task that failed. The markers of 5 are vacuumed.
    spark.write("out/k=1/" + part("2", "failed"), "n\n2\n");
    Stream.of(1, 2, 3, 4).forEach(job -> spark.write("out/k=1/_started_" + job, ""));
    commit("1", part("1", "a"), "");
    commit("2", part("2", "a"), part("1", "a"));
    spark.write("out/k=1/_committed_4", "");
    commit("vacuum9", "", "_committed_5");

    Dataset<Row> loaded = spark.load("out");
    for (String resource : List.of("out", "out/k=1", "out/*/*.csv", "out/k=1/part-*")) {
      assertThat(numbers(spark.load(resource))).containsExactly("2", "5");
    }
    assertThat(excludedBy("part-").stream().map(why -> why.replace(spark.path("out/k=1/"), "")))
        .containsExactly(
            "removed by _committed_2",
            "null",
            "not committed in _committed_2",
            "not committed after _started_3",
            "not committed after _started_4",
            "null");

    assertThat(numbers(loaded)).containsExactly("2", "5");
    commit("3", part("3", "a"), "");
    assertThat(numbers(loaded)).containsExactly("2", "3", "5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"added\":[\"pa", "{}"})
  void aDamagedMarkerIsNamed(String text) {
    spark.write("out/" + part("1", "a"), "n\n1\n");
    spark.write("out/_committed_1", text);

    assertThat(failure(() -> spark.load("out").collect())).contains("_committed_1 is damaged");
  }

  /** Runs Spark's own file sink, with a batch for each number. */
  private void stream(String format, int... numbers) throws Exception {
    for (int n : numbers) {
      spark.write("in/" + n + ".json", "{\"n\": %d, \"k\": \"%s\"}".formatted(n, KEY));
    }
    spark.session().conf().set("spark.sql.streaming.fileSink.log.compactInterval", "3");
    var writer =
        spark
            .session()
            .readStream()
            .schema("n long, k string")
            .option("maxFilesPerTrigger", "1")
            .json(spark.path("in"))
            .writeStream()
            .format(format)
            .partitionBy("k")
            .trigger(Trigger.AvailableNow());
    // These classes are compiled against Spark 3.5, and Spark 4 declares another return type.
    MethodUtils.invokeMethod(writer, "option", "header", "true");
    MethodUtils.invokeMethod(writer, "option", "checkpointLocation", spark.path("checkpoint"));
    writer.start(spark.path("out")).awaitTermination();
  }

  private void sink(String batch, String log) {
    spark.write("out/k=1/a.csv", "n\n1\n");
    spark.write("out/_spark_metadata/" + batch, log);
  }

  private void commit(String job, String added, String removed) {
    String changes = "{\"added\":[\"%s\"],\"removed\":[\"%s\"]}".formatted(added, removed);
    spark.write("out/k=1/_committed_" + job, changes.replace("\"\"", ""));
  }

  private static String part(String job, String attempt) {
    return "part-00000-tid-" + job + "-" + attempt + "-c000.csv";
  }

  private List<String> excludedBy(String name) {
    Dataset<Row> files = spark.load("out", "inspect", "files");
    return rows(files.where(files.col("path").contains(name)).sort("path").select("excluded_by"));
  }

  private static List<String> numbers(Dataset<Row> data) {
    return rows(data.select("n")).stream().sorted().toList();
  }
}
