package io.esqlfed.benchmark;

import static io.esqlfed.benchmark.Engine.ESQLFED;
import static io.esqlfed.benchmark.Engine.NO_INDEX;

import io.esqlfed.benchmark.Workload.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Searches gzipped JSON logs with and without an index, which lies on the same store as they do.
 */
final class IndexWorkloads {
  private static final String CACHE_SIZE = "spark.esqlfed.cache_size";

  /** Each of the many files is one of the usual number, under this many names. */
  private static final int COPIES = 50;

  /**
   * With this many rows in each of the many files, the Bloom filters are too large for the driver.
   */
  private static final long ROWS_IN_SMALL_FILE = 200;

  private final Rig rig;
  private final int files;
  private final Map<String, Source> logs = new HashMap<>();
  private final Map<Query, QueryResult> expected = new EnumMap<>(Query.class);
  private final Map<String, String> sizes = new LinkedHashMap<>();

  IndexWorkloads(Rig rig) throws IOException {
    this.rig = rig;
    files = (int) rig.tables().scaled(2000);
    rig.spark()
        .session()
        .conf()
        .set("spark.sql.catalog.benchmark", "io.esqlfed.catalog.EsqlfedCatalog");
    rig.spark()
        .session()
        .conf()
        .set("spark.sql.catalog.benchmark.location", rig.scratch().newFolder().toString());
  }

  List<Workload> workloads() {
    List<Workload> workloads = new ArrayList<>();
    for (String store : List.of("disk", "S3")) {
      for (Query query : List.of(Query.NEEDLE, Query.ONE_HOUR, Query.WHOLE_HOUR, Query.COUNT)) {
        workloads.add(
            new Workload(
                WorkloadGroup.INDEX,
                store + ": " + query.label(),
                () -> search(store, query, "128mb")));
      }
      workloads.add(
          new Workload(
              WorkloadGroup.INDEX,
              store + ": a needle, nothing cached",
              () -> search(store, Query.NEEDLE, "0")));
      workloads.add(
          new Workload(
              WorkloadGroup.INDEX,
              store + ": CREATE INDEX against a scan of all columns",
              () -> build(store)));
    }
    workloads.add(
        new Workload(
            WorkloadGroup.LARGE,
            "a needle in an index of %,d files".formatted(files * COPIES),
            this::manyFiles));
    return workloads;
  }

  /** Returns a table of the sizes of the indexes that were built, or nothing. */
  String sizes() {
    return sizes.isEmpty()
        ? ""
        : sizes.entrySet().stream()
            .map(size -> "| %s | %s |\n".formatted(size.getKey(), size.getValue()))
            .collect(Collectors.joining("", "\n| index | size |\n|---|--:|\n", ""));
  }

  private Trial search(String store, Query query, String cacheSize) throws Exception {
    Source source = logsOn(store);
    createIndex(source);
    Function<Engine, Run> run =
        engine ->
            () -> {
              rig.spark().session().conf().set(CACHE_SIZE, cacheSize);
              try {
                return answer(engine, source, query);
              } finally {
                rig.spark().session().conf().unset(CACHE_SIZE);
              }
            };
    return new Trial(
        expected(query), Map.of(ESQLFED, run.apply(ESQLFED), NO_INDEX, run.apply(NO_INDEX)));
  }

  /** Only the statement is timed. The scan after it gives the result to check. */
  private Trial build(String store) throws Exception {
    Source source = logsOn(store);
    Run create =
        () -> {
          createIndex(source);
          return new QueryResult(List.of());
        };
    Callable<Run.Outcome> fromNothing =
        () -> {
          define(source);
          sql("DROP INDEX IF EXISTS needles ON benchmark.logs");
          Timing timing = create.timed().timing();
          return new Run.Outcome(answer(ESQLFED, source, Query.ALL_COLUMNS), timing);
        };
    return new Trial(
        expected(Query.ALL_COLUMNS),
        Map.of(
            ESQLFED,
            Run.timedElsewhere(fromNothing),
            NO_INDEX,
            () -> answer(NO_INDEX, source, Query.ALL_COLUMNS)));
  }

  private Trial manyFiles() throws Exception {
    Source few =
        rig.data()
            .compressed(
                rig.tables().logs().withRows(files * ROWS_IN_SMALL_FILE),
                Layout.NDJSON,
                "gz",
                files);
    Path folder = rig.scratch().newFolder().resolve("data");
    for (int copy = 0; copy < COPIES; copy++) {
      rig.scratch().mirror(few, folder.resolve("host-" + copy));
    }
    Source many = few.at(folder.toString());
    noteSize(many, textBytes(few) * COPIES);
    return new Trial(
        rig.duckDb().queryResult(few, Query.NEEDLE, COPIES),
        Map.of(ESQLFED, () -> answer(ESQLFED, many, Query.NEEDLE)));
  }

  private QueryResult answer(Engine engine, Source source, Query query) {
    DataFrameReader reader = rig.spark().reader(engine, source);
    Dataset<Row> loaded =
        (engine == ESQLFED ? reader.option("index_location", indexOf(source)) : reader)
            .load(source.folder());
    return rig.spark().queryResult(loaded, engine, source, query);
  }

  private QueryResult expected(Query query) throws Exception {
    if (!expected.containsKey(query)) {
      expected.put(query, rig.duckDb().queryResult(generated(), query));
    }
    return expected.get(query);
  }

  private Source generated() throws Exception {
    return rig.data().compressed(rig.tables().logs(), Layout.NDJSON, "gz", files);
  }

  private Source logsOn(String store) throws Exception {
    if (!logs.containsKey(store)) {
      if (store.equals("S3")) {
        logs.put(store, rig.s3().upload(generated()));
      } else {
        logs.put(
            store, rig.scratch().mirror(generated(), rig.scratch().newFolder().resolve("data")));
        noteSize(logs.get(store), textBytes(generated()));
      }
    }
    return logs.get(store);
  }

  private void noteSize(Source local, long textBytes) throws IOException {
    createIndex(local);
    long bytes = PathUtils.sizeOfDirectory(Path.of(indexOf(local)));
    sizes.put(
        "%,d files, %,.0f MB of text".formatted(local.files().size(), (double) textBytes / 1e6),
        "%.1f MB (%.2f%%)"
            .formatted((double) bytes / 1e6, 100 * (double) bytes / (double) textBytes));
  }

  private static long textBytes(Source source) throws IOException {
    long bytes = 0;
    for (Path file : source.files()) {
      try (InputStream text = new GZIPInputStream(Files.newInputStream(file), 1 << 16)) {
        bytes += text.transferTo(OutputStream.nullOutputStream());
      }
    }
    return bytes;
  }

  private static String indexOf(Source source) {
    return source.folder() + "-index";
  }

  private void createIndex(Source source) {
    define(source);
    sql("CREATE INDEX needles ON benchmark.logs (request_id, user.name)");
  }

  private void define(Source source) {
    sql(
        "CREATE OR REPLACE TABLE benchmark.logs USING esqlfed OPTIONS (resource '%s', index_location '%s')"
            .formatted(source.folder(), indexOf(source)));
  }

  private void sql(String statement) {
    rig.spark().session().sql(statement);
  }
}
