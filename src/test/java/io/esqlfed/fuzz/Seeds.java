package io.esqlfed.fuzz;

import io.esqlfed.discovery.PatternFuzzer;
import io.esqlfed.format.CsvFuzzer;
import io.esqlfed.format.NdjsonFuzzer;
import io.esqlfed.format.parquet.ParquetFuzzer;
import io.esqlfed.partition.PartitionSpecFuzzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Collects the inputs that each fuzzer starts from. */
public final class Seeds {
  private Seeds() {}

  /** Writes each fuzzer's seeds to a folder of its own, under the given folder. */
  public static void main(String[] arguments) throws IOException {
    Path corpus = Path.of(arguments[0]);
    write(corpus.resolve("csv"), CsvFuzzer.seeds());
    write(corpus.resolve("ndjson"), NdjsonFuzzer.seeds());
    write(corpus.resolve("parquet"), ParquetFuzzer.seeds());
    write(corpus.resolve("pattern"), PatternFuzzer.seeds());
    write(corpus.resolve("partition-spec"), PartitionSpecFuzzer.seeds());
  }

  private static void write(Path folder, List<byte[]> seeds) throws IOException {
    Files.createDirectories(folder);
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(folder.resolve("seed-" + i), seeds.get(i));
    }
  }
}
