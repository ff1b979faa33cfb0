package io.esqlfed.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.benchmark.Workload.Trial;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads single files of several gigabytes, which repeat one block of rows and last for one run. */
final class LargeFileWorkloads {
  private static final long GIGABYTE = 1L << 30;
  private static final int BLOCK_ROWS = 50_000;

  private LargeFileWorkloads() {}

  static List<Workload> of(Rig rig) {
    long csv = rig.tables().scaled(5 * GIGABYTE);
    long json = rig.tables().scaled(2 * GIGABYTE);
    return List.of(
        new Workload(WorkloadGroup.LARGE, name(csv, "CSV"), () -> trial(rig, Layout.CSV, csv)),
        new Workload(
            WorkloadGroup.LARGE,
            name(json, "JSON, one array"),
            () -> trial(rig, Layout.NDJSON, json)));
  }

  private static String name(long bytes, String format) {
    return "%.2f GiB of %s: all columns".formatted((double) bytes / GIGABYTE, format);
  }

  private static Trial trial(Rig rig, Layout layout, long bytes) throws Exception {
    Source block = rig.data().oneFile(rig.tables().access().withRows(BLOCK_ROWS), layout);
    Path blockFile = block.files().get(0);
    List<String> lines = Files.readAllLines(blockFile);
    long copies = bytes / Files.size(blockFile) + 1;
    Path folder = rig.scratch().newFolder();
    if (layout == Layout.CSV) {
      String rows = String.join("\n", lines.subList(1, lines.size()));
      write(folder.resolve("large.csv"), lines.get(0) + "\n", rows, "\n", copies, "\n");
    } else {
      write(folder.resolve("large.json"), "[", String.join(",", lines), ",", copies, "]");
    }
    Source large = block.at(folder.toString());
    return new Trial(
        rig.duckDb().queryResult(block, Query.ALL_COLUMNS, copies),
        Map.of(
            Engine.ESQLFED,
            () -> rig.spark().queryResult(Engine.ESQLFED, large, Query.ALL_COLUMNS)));
  }

  private static void write(
      Path file, String start, String block, String separator, long copies, String end)
      throws IOException {
    byte[] repeated = (separator + block).getBytes(UTF_8);
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write((start + block).getBytes(UTF_8));
      for (long copy = 1; copy < copies; copy++) {
        out.write(repeated);
      }
      out.write(end.getBytes(UTF_8));
    }
  }
}
