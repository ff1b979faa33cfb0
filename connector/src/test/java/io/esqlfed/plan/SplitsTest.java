package io.esqlfed.plan;

import static io.esqlfed.plan.InventedDataset.definition;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.format.FileFormat;
import io.esqlfed.read.Scans;
import io.esqlfed.read.Split;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitsTest {
  private static final long MIB = 1 << 20;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /a.csv          | 1000 | 2  | 16 |                    |
          /a.csv          | 300  | 2  | 6  |                    |
          /a.csv          | 40   | 8  | 8  |                    |
          /a.csv          | 40   | 64 | 10 |                    |
          /a.csv          | 7    | 8  | 1  |                    |
          /a.parquet      | 40   | 8  | 8  | max_split_probes   | 1
          /a.ndjson       | 8    | 64 | 8  | segment_size       | 1mb
          /a.csv          | 40   | 8  | 1  | target_split_size  | 64mb
          /a.csv          | 11   | 1  | 2  | target_split_size  | 10mb
          /a.csv          | 1000 | 2  | 4  | max_split_probes   | 3
          s3://b/a.csv    | 100  | 64 | 3  |                    |
          s3://b/a.csv    | 100  | 64 | 25 | mode               | plain
          /a.csv.gz       | 1000 | 8  | 1  |                    |
          /a.csv          | 1000 | 8  | 1  | multi_value_syntax | brackets
          /a.csv          | 1000 | 8  | 1  | encoding           | UTF-16LE
          /a.csv          | 40   | 8  | 8  | encoding           | windows-1252
          """)
  void splitsAFileIntoOneTaskPerSplit(
      String path, long mebibytes, int cores, int splits, String setting, String value) {
    DatasetDefinition definition =
        setting == null ? definition(path) : definition(path, setting, value);
    var file = new StoredFile(path, mebibytes * MIB, 0);

    List<List<Split>> tasks =
        plan(List.of(file), Format.ofFileName(path).orElseThrow(), definition, cores);

    assertThat(tasks).hasSize(splits).allMatch(task -> task.size() == 1);
  }

  @Test
  void tinyFilesShareAFewEvenTasksWithSmallPayloads() {
    List<StoredFile> files =
        IntStream.range(0, 10_000)
            .mapToObj(i -> new StoredFile("/data/part-" + i + ".csv", 100, 0))
            .toList();

    List<List<Split>> tasks = plan(files, Format.CSV, definition("*"), 4);

    assertThat(tasks).hasSize(12).allSatisfy(task -> assertThat(task).hasSizeBetween(830, 840));
    assertThat(SerializationUtils.serialize(new ArrayList<>(tasks.get(0))))
        .hasSizeLessThan(840 * 100);
  }

  @Test
  void noFilesAreNoTasks() {
    assertThat(plan(List.of(), Format.CSV, definition("*"), 2)).isEmpty();
  }

  @Property(tries = 300, seed = "31")
  void splitsCoverEveryFileOnceInOrderWithinTheCapOnExtraSplits(@ForAll Random random) {
    List<StoredFile> files =
        IntStream.rangeClosed(0, random.nextInt(8))
            .mapToObj(
                i ->
                    new StoredFile(
                        "/" + i + ".csv", 1 + random.nextInt(1 << random.nextInt(12)), 0))
            .toList();
    int maxExtraSplits = 1 + random.nextInt(60);
    var definition =
        definition(
            "*",
            "target_split_size",
            (1 + random.nextInt(300)) + "b",
            "max_split_probes",
            "" + maxExtraSplits);

    List<Split> splits =
        plan(files, Format.CSV, definition, 2).stream().flatMap(List::stream).toList();

    assertThat(splits.size() - files.size()).isLessThanOrEqualTo(maxExtraSplits);
    Iterator<Split> next = splits.iterator();
    for (StoredFile file : files) {
      for (long covered = 0; covered != file.length(); ) {
        Split split = next.next();
        assertThat(split.file()).isEqualTo(file);
        assertThat(split.range().start()).isEqualTo(covered).isLessThan(split.range().end());
        covered = split.range().end();
      }
    }
    assertThat(next).isExhausted();
  }

  private static List<List<Split>> plan(
      List<StoredFile> files, Format format, DatasetDefinition definition, int cores) {
    return Splits.plan(
        files.stream().map(Split::whole).toList(),
        FileFormat.of(format, Scans.context(definition)).splitting(),
        definition,
        cores);
  }
}
