package io.esqlfed.benchmark;

import static org.apache.spark.sql.functions.col;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;

/** Writes each dataset when it is first needed, and finds it again in later runs. */
final class GeneratedData {
  /** Compressed text and a row group cannot be split, so several files give every core work. */
  private static final int PARTS = 4;

  private final Path root;
  private final Scratch scratch;
  private final DuckDb duckDb;
  private final LocalSpark spark;

  GeneratedData(Path root, Scratch scratch, DuckDb duckDb, LocalSpark spark) {
    this.root = root;
    this.scratch = scratch;
    this.duckDb = duckDb;
    this.spark = spark;
  }

  Source oneFile(Table table, Layout layout) throws Exception {
    return cached(
        table,
        layout,
        "whole",
        folder -> duckDb.write(table, layout, 0, table.rows(), part(folder, 0, layout, "")));
  }

  /** Returns one file of about that size. The table as given is the sample that sizes a row. */
  Source oneFileOfAbout(long bytes, Table sample, Layout layout) throws Exception {
    long sampleBytes = Files.size(oneFile(sample, layout).files().get(0));
    return oneFile(sample.withRows(Math.max(1, bytes * sample.rows() / sampleBytes)), layout);
  }

  Source oneGzipFile(Table table, Layout layout) throws Exception {
    return cached(
        table,
        layout,
        "whole-gz",
        folder -> duckDb.write(table, layout, 0, table.rows(), part(folder, 0, layout, ".gz")));
  }

  /** Returns the table as a few files whose names end in {@code .gz} or {@code .zst}. */
  Source compressed(Table table, Layout layout, String extension) throws Exception {
    return compressed(table, layout, extension, PARTS);
  }

  Source compressed(Table table, Layout layout, String extension, int parts) throws Exception {
    return cached(
        table,
        layout,
        parts == PARTS ? extension : parts + extension,
        folder -> {
          for (int i = 0; i < parts; i++) {
            writeShare(table, layout, i, parts, part(folder, i, layout, "." + extension));
          }
        });
  }

  /** Returns the table as Spark writes Parquet by default. DuckDB writes all the other data. */
  Source writtenBySpark(Table table) throws Exception {
    return cached(
        table,
        Layout.PARQUET,
        "spark",
        folder -> {
          Path rows = part(scratch.newFolder(), 0, Layout.PARQUET, "");
          duckDb.write(table, Layout.PARQUET, 0, table.rows(), rows);
          spark
              .session()
              .read()
              .parquet(rows.toString())
              .repartitionByRange(PARTS, col("id"))
              .sortWithinPartitions("id")
              .write()
              .mode("overwrite")
              .parquet(folder.toString());
        });
  }

  /** Returns the table in {@code year=/month=/day=} folders, from the first day of 2024. */
  Source daily(Table table, Layout layout, int days, int filesPerDay) throws Exception {
    int files = days * filesPerDay;
    return cached(
        table,
        layout,
        days + "x" + filesPerDay,
        folder -> {
          for (int i = 0; i < files; i++) {
            LocalDate date = LocalDate.of(2024, 1, 1).plusDays(i / filesPerDay);
            Path day = folder.resolve("year=%1$tY/month=%1$tm/day=%1$td".formatted(date));
            Path file = part(Files.createDirectories(day), i % filesPerDay, layout, "");
            writeShare(table, layout, i, files, file);
          }
        });
  }

  private void writeShare(Table table, Layout layout, int share, int shares, Path file)
      throws SQLException {
    long rows = table.rows();
    duckDb.write(table, layout, rows * share / shares, rows * (share + 1) / shares, file);
  }

  /** A folder is named for what generates it, and appears only once it is complete. */
  private Source cached(Table table, Layout layout, String variant, FolderWriter writer)
      throws Exception {
    int recipe = (Tables.MACROS + table.generator(layout, 0, table.rows())).hashCode();
    Path folder =
        root.resolve(
            "%s-%d-%s-%s-%08x"
                .formatted(table.name(), table.rows(), layout.extension(), variant, recipe));
    if (!Files.exists(folder)) {
      System.err.println("Generating " + folder.getFileName());
      Path unfinished = scratch.newFolder();
      writer.write(unfinished);
      Files.move(unfinished, folder);
    }
    return new Source(table, layout, folder.toString());
  }

  private static Path part(Path folder, int number, Layout layout, String compression) {
    return folder.resolve("part-" + number + "." + layout.extension() + compression);
  }

  private interface FolderWriter {
    void write(Path folder) throws Exception;
  }
}
