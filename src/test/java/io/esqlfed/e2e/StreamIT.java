package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which files a stream delivers, and in which batches. */
class StreamIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private final Landing in = new Landing(spark);

  private Path land(String name, int n, long modifiedSeconds) throws IOException {
    return Files.setLastModifiedTime(
        in.land(name, "{'n':" + n + "}"), FileTime.from(Instant.ofEpochSecond(modifiedSeconds)));
  }

  private Dataset<Row> stream(String... options) {
    return in.declared("n int", options);
  }

  @Test
  void aLateFileIsDeliveredWhateverItsNameOrTime() throws Exception {
    land("m.json", 1, 2_000_000_000);
    assertThat(in.drainRows(stream())).containsExactly("1");
    // Users' checkpoints hold offsets of this form.
    assertThat(Path.of(in.checkpoint(), "offsets/0")).content().endsWith("{\"esqlfed_entry\":1}");

    land("a.json", 2, 1);
    in.land("empty.json");
    in.land("z.json.tmp", "{'n':");
    assertThat(in.drainRows(stream())).containsExactly("2");

    land("empty.json", 3, 1);
    assertThat(in.drainRows(stream())).containsExactly("3");
    assertThat(in.drain(stream())).isEmpty();
  }

  @Test
  void batchesAreBoundedOldestFirstAndShowTheBacklog() throws Exception {
    for (int n = 1; n <= 5; n++) {
      land((9 - n) + ".json", n, n);
    }
    StreamingQuery query = in.start(stream("maxFilesPerTrigger", "2"), Trigger.AvailableNow());
    query.awaitTermination();

    assertThat(in.allRows()).containsExactly("1", "2", "3", "4", "5");
    assertThat(
            Stream.of(query.recentProgress())
                .map(progress -> progress.sources()[0].metrics())
                .map(
                    metrics ->
                        metrics.get("numFilesOutstanding")
                            + " "
                            + metrics.get("numBytesOutstanding")))
        .startsWith("3 21", "1 7", "0 0");

    land("a.json", 6, 6);
    land("b.json", 7, 7);
    land("c.json", 1_000_000_000, 8);
    assertThat(in.drain(stream("max_bytes_per_trigger", "14b")))
        .containsExactly(List.of("6", "7"), List.of("1000000000"));
  }

  @Test
  void anEmptyFolderWaitsForFilesOfAnyFormatAndForTheirKeys() throws Exception {
    Files.createDirectory(spark.folder().resolve("in"));
    StreamingQuery query =
        in.start(in.declared("day int, n int", "header_row", "false"), Trigger.ProcessingTime(10));
    try {
      query.processAllAvailable();
      Path staged = spark.write("staged/a.csv", "1\n2\n");
      Files.move(staged.getParent(), spark.folder().resolve("in/day=5"));
      query.processAllAvailable();
    } finally {
      query.stop();
    }

    assertThat(in.allRows()).containsExactly("5|1", "5|2");
  }

  @Test
  void aPatternMayMatchNothingButAFolderMustExist() throws Exception {
    assertThat(in.drainRows(in.reader().schema("n int").load(spark.path("in/*.json")))).isEmpty();
    assertThat(failure(this::stream)).contains("No such file or folder");
  }

  @Test
  void existingFilesArePassedOverOnlyAtTheFirstStart() throws Exception {
    land("a.json", 1, 1);
    land("b.json", 2, 1);
    assertThat(in.drainRows(stream("include_existing_files", "false"))).isEmpty();

    land("b.json", 20, 1);
    land("c.json", 3, 0);
    assertThat(in.drainRows(stream("include_existing_files", "false"))).containsExactly("3", "20");
    assertThat(in.drainRows(stream())).isEmpty();
    assertThat(ingested())
        .containsExactly(
            "a.json|null|false", "b.json|null|false", "c.json|1|true", "b.json|1|true");
  }

  @Test
  void aDeliveredFileThatChangesFailsTheStreamUnlessASettingSaysWhatToDo() throws Exception {
    land("a.json", 1, 1);
    in.drain(stream());
    land("a.json", 2, 1);
    land("b.json", 3, 1);

    assertThat(failure(() -> in.drain(stream())))
        .contains("a.json has changed", "changed_files=reread");
    assertThat(in.drainRows(stream("changed_files", "ignore"))).containsExactly("3");
    assertThat(in.drainRows(stream("changed_files", "reread"))).containsExactly("2");
    assertThat(in.drainRows(stream())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"commits/2", "commits/2 offsets/2", "commits/2 offsets/2 commits/1 offsets/1"})
  void replayedBatchesHaveTheSameFilesSoTheSinkHoldsEachRowOnce(String lost) throws Exception {
    for (int n = 1; n <= 3; n++) {
      land(n + ".json", n, n);
    }
    in.drain(stream("max_files_per_trigger", "1"));
    in.forget(StringUtils.split(lost));
    land("late.json", 4, 0);

    in.drain(stream());

    assertThat(in.allRows()).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aBadFileThatIsReplacedAfterItsBatchFailedIsDeliveredOnce() throws Exception {
    land("a.json", 1, 1);
    in.land("b.json", "{'n':'x'}");
    in.land("c.json", "{'n':'y'}");
    assertThat(failure(() -> in.drain(stream()))).contains("expected a whole number");
    assertThat(ingested()).contains("b.json|0|false");
    land("b.json", 2, 1);
    Files.delete(spark.folder().resolve("in/c.json"));

    assertThat(failure(() -> in.drain(stream())))
        .contains("did not finish", "changed_files=reread");
    assertThat(in.drain(stream("changed_files", "reread")))
        .containsExactly(List.of("1"), List.of(), List.of("2"));
    assertThat(ingested()).containsExactly("a.json|0|true", "b.json|2|true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"reread", "ignore"})
  void aFileThatIsAwayDuringAReplayIsDeliveredOnceItIsBack(String setting) throws Exception {
    Path away = land("a.json", 1, 1);
    in.land("b.json", "{'n':'x'}");
    assertThat(failure(() -> in.drain(stream()))).contains("expected a whole number");
    Files.move(away, spark.folder().resolve("away"));
    assertThat(failure(() -> in.drain(stream("changed_files", setting))))
        .contains("expected a whole number");
    Files.move(spark.folder().resolve("away"), away);
    land("b.json", 2, 2);

    assertThat(in.drainRows(stream("changed_files", setting))).containsExactlyInAnyOrder("1", "2");
    assertThat(in.drainRows(stream())).isEmpty();
  }

  @Test
  void aFileMayChangeOrGoWhileItWaitsInTheBacklog() throws Exception {
    for (int n = 1; n <= 3; n++) {
      land(n + ".json", n, n);
    }
    List<String> delivered = new CopyOnWriteArrayList<>();
    VoidFunction2<Dataset<Row>, Long> disturb =
        (batch, id) -> {
          delivered.addAll(rows(batch));
          if (id == 0) {
            Files.delete(spark.folder().resolve("in/2.json"));
            land("3.json", 30, 3);
          }
        };

    in.start(stream("max_files_per_trigger", "1"), Trigger.AvailableNow(), disturb)
        .awaitTermination();

    assertThat(delivered).containsExactly("1", "30");
  }

  @Test
  void anUndeclaredKeyMayNotChangeItsTypeBetweenStarts() throws Exception {
    Path archived = land("store=A1/a.json", 1, 1);
    in.drain(stream());
    Files.delete(archived);
    land("store=07/b.json", 2, 2);

    assertThat(failure(() -> in.drain(stream()))).contains("store was STRING", "Declare it");
    assertThat(in.drainRows(in.declared("n int, store string"))).containsExactly("2|07");
  }

  @Test
  void aFileOfAnotherFormatStopsTheStreamOnlyWhileItIsThere() throws Exception {
    land("a.json", 1, 1);
    Dataset<Row> stream = stream();
    Path stray = in.land("b.csv", "n", "2");

    assertThat(failure(() -> in.drain(stream))).contains("b.csv is named as csv");
    Files.delete(stray);
    assertThat(in.drainRows(stream())).containsExactly("1");
  }

  @Test
  void eachBatchHasABudgetOfItsOwn() throws Exception {
    in.land("a.json", "{'n':1}", "x");
    in.land("b.json", "{'n':2}", "y");
    String[] options = {"error_mode", "skip_row", "max_errors", "1", "max_files_per_trigger", "1"};
    assertThat(in.drainRows(stream(options))).containsExactly("1", "2");

    in.land("c.json", "{'n':3}", "x", "y");
    assertThat(failure(() -> in.drain(stream(options)))).contains("max_errors");
  }

  @Test
  void oneStreamFeedsTheTableAndTheQuarantineAndNamesEachRowsFile() throws Exception {
    in.land("a.json", "{'n':1}", "{'n':'x'}", "{'n':");
    in.land("b.json.gz", "not gzip");

    assertThat(
            in.drainRows(
                stream(
                        "rescued_column",
                        "r",
                        "corrupt_record_column",
                        "c",
                        "file_column",
                        "f",
                        "damaged_files",
                        "skip")
                    .selectExpr("n", "r", "c", "f.name")))
        .containsExactly(
            "1|null|null|a.json", "null|{'n':'x'}|null|a.json", "null|null|{'n':|a.json");
  }

  @Test
  void theCheckpointAndTheSchemasMayLieAmongTheFiles() throws Exception {
    for (int n = 1; n <= 2; n++) {
      spark.write(n + ".json", "{\"n\":" + n + "}");
      assertThat(
              in.drainRows(
                  in.reader("schema_location", spark.path("schemas")).load(spark.path(""))))
          .containsExactly("" + n);
    }
    assertThat(in.drainRows(in.reader().schema("n bigint").load(spark.path("*.json")))).isEmpty();
  }

  @Test
  void theFilesMayLieUnderTheCheckpointAndTheSchemas() throws Exception {
    spark.write("check point/in/a.json", "{\"n\":1}");

    assertThat(
            in.drainRows(
                in.reader("schema_location", in.checkpoint()).load(in.checkpoint() + "/in")))
        .containsExactly("1");
  }

  @Test
  void aStoredDatasetIsAStreamWhoseOptionsCannotChangeItsColumns() throws Exception {
    land("a.json", 1, 1);
    land("b.json", 2, 2);
    spark.session().conf().set("spark.sql.catalog.fed", "io.esqlfed.catalog.EsqlfedCatalog");
    spark.session().conf().set("spark.sql.catalog.fed.location", spark.path("store"));
    spark.sql("CREATE TABLE fed.t OPTIONS (resource '%s')".formatted(spark.path("in")));
    Supplier<DataStreamReader> reader =
        () -> spark.session().readStream().option("schema_location", spark.path("schemas"));

    assertThat(in.drain(reader.get().option("maxFilesPerTrigger", 1).table("fed.t")))
        .containsExactly(List.of("1"), List.of("2"));
    assertThat(failure(() -> in.drain(reader.get().option("rescued_column", "r").table("fed.t"))))
        .contains("cannot change the stored dataset");
    land("c.json", 3, 3);
    land("d.json", 4, 4);
    assertThat(
            in.drain(
                reader
                    .get()
                    .option("maxFilesPerTrigger", 1)
                    .table("fed.`" + spark.path("in") + "`")))
        .containsExactly(List.of("3"), List.of("4"));
  }

  @Test
  void theCheckpointOfSparksFileSourceIsRefused() throws Exception {
    land("a.json", 1, 1);
    in.drain(spark.session().readStream().schema("n int").json(spark.path("in")));

    assertThat(failure(() -> in.drain(stream())))
        .contains("another source's", "include_existing_files=false");
  }

  @Test
  void aCheckpointThatLostItsLogIsRefused() throws Exception {
    land("a.json", 1, 1);
    in.drain(stream());
    FileUtils.deleteDirectory(Path.of(in.checkpoint(), "sources").toFile());

    assertThat(failure(() -> in.drain(stream()))).contains("lacks its entry 1");
  }

  private List<String> ingested() {
    return rows(
        spark
            .reader("inspect", "ingested", "checkpoint_location", in.checkpoint())
            .load()
            .selectExpr("substring_index(path, '/', -1)", "batch", "committed"));
  }
}
