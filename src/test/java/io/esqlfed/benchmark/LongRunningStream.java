package io.esqlfed.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.apache.spark.sql.streaming.Trigger;

/** Measures what a stream's state costs as the files that it has seen grow to a million. */
final class LongRunningStream {
  private static final int FILES_PER_FOLDER = 1000;
  private static final int FILES_PER_BATCH = 2000;

  private final Rig rig;
  private final long files;
  private final Path state;
  private final Path landing;

  LongRunningStream(Rig rig) throws IOException {
    this.rig = rig;
    files = rig.tables().scaled(1_000_000);
    state = rig.scratch().newFolder();
    landing = rig.scratch().newFolder();
  }

  String report() throws Exception {
    for (long folder = 0; folder < files / FILES_PER_FOLDER; folder++) {
      land(folder, FILES_PER_FOLDER);
    }
    rig.spark().session().conf().set("spark.sql.streaming.numRecentProgressUpdates", files);
    List<StreamingQueryProgress> batches = run(files);
    int tenth = Math.max(1, batches.size() / 10);
    // The first tenth has the listing and the JVM's warming up.
    List<StreamingQueryProgress> early = batches.subList(tenth, 2 * tenth);
    List<StreamingQueryProgress> late = batches.subList(batches.size() - tenth, batches.size());
    Map<String, String> figures = new LinkedHashMap<>();
    figures.put(
        "choosing and logging a batch, second tenth of the stream",
        "%.1f ms".formatted(loggingMillis(early).getAverage()));
    figures.put(
        "the same, last tenth",
        "%.1f ms (%.2f×)"
            .formatted(
                loggingMillis(late).getAverage(),
                loggingMillis(late).getAverage() / loggingMillis(early).getAverage()));
    figures.put(
        "the same, slowest after the first tenth",
        "%d ms".formatted(loggingMillis(batches.subList(tenth, batches.size())).getMax()));
    Path log = state.resolve("checkpoint/sources");
    try (Stream<Path> written = Files.walk(log)) {
      figures.put(
          "the log of delivered files",
          "%.1f MB in %d files"
              .formatted(
                  PathUtils.sizeOfDirectory(log) / 1e6,
                  written.filter(Files::isRegularFile).count()));
    }
    figures.put(
        "restarting to deliver one new file, all the others still in the folder", restart(files));
    Files.move(landing, rig.scratch().newFolder().resolve("archive"));
    figures.put("the same, the others moved away", restart(files + 1));
    return figures.entrySet().stream()
        .map(figure -> "| %s | %s |\n".formatted(figure.getKey(), figure.getValue()))
        .collect(
            Collectors.joining(
                "",
                "| %,d files, %,d a batch | |\n|---|--:|\n".formatted(files, FILES_PER_BATCH),
                ""));
  }

  /** The files of a folder are hard links, so that they take no space. */
  private void land(long hour, int count) throws IOException {
    Path folder = Files.createDirectories(landing.resolve("hour=" + hour));
    Path first =
        Files.writeString(folder.resolve("events-" + UUID.randomUUID() + ".json"), "{\"id\":1}\n");
    for (int i = 1; i < count; i++) {
      Files.createLink(folder.resolve("events-" + UUID.randomUUID() + ".json"), first);
    }
  }

  private String restart(long hour) throws Exception {
    land(hour, 1);
    long start = System.nanoTime();
    run(1);
    return "%.1f s".formatted((double) (System.nanoTime() - start) / 1e9);
  }

  /** Returns the progress of each batch, after checking that they delivered that many files. */
  private List<StreamingQueryProgress> run(long expected) throws Exception {
    StreamingQuery query =
        rig.spark()
            .session()
            .readStream()
            .format("esqlfed")
            .option("schema_location", state.resolve("schema").toString())
            .option("max_files_per_trigger", FILES_PER_BATCH)
            .load(landing.toString())
            .writeStream()
            .format("noop")
            .option("checkpointLocation", state.resolve("checkpoint").toString())
            .trigger(Trigger.AvailableNow())
            .start();
    query.awaitTermination();
    List<StreamingQueryProgress> batches =
        Stream.of(query.recentProgress()).filter(batch -> batch.numInputRows() > 0).toList();
    long delivered = batches.stream().mapToLong(StreamingQueryProgress::numInputRows).sum();
    if (delivered != expected) {
      throw new IllegalStateException(
          "The stream gave %d rows of %d".formatted(delivered, expected));
    }
    return batches;
  }

  private static LongSummaryStatistics loggingMillis(List<StreamingQueryProgress> batches) {
    return batches.stream()
        .mapToLong(batch -> batch.durationMs().get("latestOffset"))
        .summaryStatistics();
  }
}
