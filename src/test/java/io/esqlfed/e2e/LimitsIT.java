package io.esqlfed.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.catalog.ChildJvm;
import io.esqlfed.catalog.StatementRunner;
import io.esqlfed.format.parquet.ParquetBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input that is several times the heap must be read or refused, at the limits' defaults. */
@Tag("slow")
class LimitsIT {
  /** Each file unpacks to this many mebibytes. A child JVM has a heap of 1,024. */
  private static final int MEBIBYTES = 4096;

  /** Describes a file that starts with {@code head}, and then only repeats {@code body}. */
  private record Excess(String file, String head, String body, String limit) {}

  private static final List<Excess> EXCESSES =
      List.of(
          new Excess("long-field.csv.gz", "a,b\n1,2\n1,", "x", "max_record_size"),
          new Excess("long-row.csv.gz", "a,b\n1,2\n", "x,", "max_record_size"),
          new Excess("long-header.csv.gz", "", "x,", "max_record_size"),
          new Excess("wide.csv.gz", "", "x,".repeat(100_000) + "x\n", "schema_max_fields"),
          new Excess("open-quote.csv.gz", "a,b\n1,2\n1,\"", "line\n", "max_field_size"),
          new Excess("long-string.ndjson.gz", "{\"a\":1}\n{\"a\":\"", "x", "max_record_size"),
          new Excess("long-array.ndjson.gz", "{\"a\":[", "1,", "max_record_size"),
          new Excess("long-element.json.gz", "[\n{\"a\":[", "1,\n", "max_record_size"),
          new Excess("deep.ndjson.gz", "", "{\"a\":".repeat(100_000) + "\n", "max_nesting_depth"),
          new Excess("wide.ndjson.gz", "", recordOfKeys(1001), "schema_max_fields"));

  @TempDir Path folder;

  @Test
  void recordsPastALimitAreRefusedByItsName() throws Exception {
    List<String> arguments = statementRunner();
    for (Excess excess : EXCESSES) {
      arguments.add("SELECT * FROM fed.`" + write(excess) + "`");
    }

    run(arguments);

    for (int i = 0; i < EXCESSES.size(); i++) {
      assertThat(folder.resolve("outcome-" + (i + 1)))
          .content()
          .contains(EXCESSES.get(i).file(), EXCESSES.get(i).limit())
          .doesNotContain("OutOfMemoryError");
    }
  }

  @ParameterizedTest
  @CsvSource({"**/*.csv, max_discovered_files", "**/*.parquet, max_listed_objects"})
  void anEndlessListingIsRefusedByItsLimitsName(String pattern, String limit) throws Exception {
    assertThat(run(List.of(EndlessBucket.class.getName(), pattern))).contains(limit);
  }

  @Test
  void rowsThatAreLargeOnceDecodedAreRead() throws Exception {
    List<String> arguments = statementRunner();
    arguments.add(
        "SELECT count(*), sum(size(filter(a, e -> e.k7 = 1))) FROM fed.`%s`"
            .formatted(writeSparseObjects(18_000, 40)));
    for (WriterVersion version : WriterVersion.values()) {
      arguments.add(
          "SELECT count(*), sum(octet_length(s)) FROM fed.`%s`"
              .formatted(writeShortThenLongStrings(version)));
    }

    run(arguments);

    assertThat(folder.resolve("outcome-1")).hasContent("18000|800");
    assertThat(folder.resolve("outcome-2")).hasContent("1004000|1601000000");
    assertThat(folder.resolve("outcome-3")).hasContent("1004000|1601000000");
  }

  @Test
  void oneRecordThatIsTooLargeOnceDecodedIsRefused() throws Exception {
    List<String> arguments = statementRunner();
    arguments.add("SELECT sum(size(a)) FROM fed.`%s`".formatted(writeSparseObjects(1, 60_000)));

    run(arguments);

    assertThat(folder.resolve("outcome-1"))
        .content()
        .contains("sparse.ndjson", "too many elements")
        .doesNotContain("OutOfMemoryError");
  }

  /** Writes rows that each hold an array of objects. Each object has one of 900 keys. */
  private Path writeSparseObjects(int rows, int objects) throws IOException {
    IntFunction<String> record =
        row ->
            IntStream.range(objects * row, objects * (row + 1))
                .mapToObj(i -> "{\"k" + i % 900 + "\":1}")
                .collect(Collectors.joining(",", "{\"a\":[", "]}"));
    return Files.write(
        folder.resolve("sparse.ndjson"), IntStream.range(0, rows).mapToObj(record).toList());
  }

  /** Writes one row group. Writer version 2 stores a repeated value in a few bits. */
  private Path writeShortThenLongStrings(WriterVersion version) throws IOException {
    var builder =
        new ParquetBuilder("optional binary s (STRING);")
            .withRowLimits(50, Integer.MAX_VALUE)
            .with(
                writer ->
                    writer
                        .withWriterVersion(version)
                        .withDictionaryEncoding(false)
                        .withCompressionCodec(CompressionCodecName.ZSTD));
    if (version == WriterVersion.PARQUET_2_0) {
      builder.withRowLimits(20_000, Integer.MAX_VALUE);
    }
    byte[] shortValue = {'x'};
    byte[] longValue = "x".repeat(400_000).getBytes(UTF_8);
    for (int row = 0; row < 1_004_000; row++) {
      builder.row((Object) (row < 1_000_000 ? shortValue : longValue));
    }
    return Files.write(folder.resolve(version + ".parquet"), builder.build());
  }

  private List<String> statementRunner() {
    return new ArrayList<>(
        List.of(
            "-Dspark.master=local[2]",
            "-Dspark.ui.enabled=false",
            "-Dspark.sql.warehouse.dir=" + folder.resolve("warehouse"),
            "-Dspark.sql.catalog.fed=io.esqlfed.catalog.EsqlfedCatalog",
            StatementRunner.class.getName(),
            folder.toString()));
  }

  private String run(List<String> arguments) throws Exception {
    Path log = folder.resolve("log");
    try (var child = new ChildJvm(ChildJvm.ownClasspath(), arguments, Map.of(), log)) {
      child.awaitSuccess();
    }
    return Files.readString(log);
  }

  /** Writes one gzip member repeatedly, which avoids compressing gigabytes. */
  private Path write(Excess excess) throws IOException {
    byte[] mebibyte = gzip(excess.body().repeat(1 + (1 << 20) / excess.body().length()));
    Path file = folder.resolve(excess.file());
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(gzip(excess.head()));
      for (int i = 0; i < MEBIBYTES; i++) {
        out.write(mebibyte);
      }
    }
    return file;
  }

  private static byte[] gzip(String text) throws IOException {
    var compressed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(compressed)) {
      out.write(text.getBytes(UTF_8));
    }
    return compressed.toByteArray();
  }

  private static String recordOfKeys(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "\"k" + i + "\":1")
        .collect(Collectors.joining(",", "{", "}\n"));
  }
}
