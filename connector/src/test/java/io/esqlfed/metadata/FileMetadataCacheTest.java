package io.esqlfed.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.format.Sample;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.plan.InventedDataset;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.hadoop.HadoopStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileMetadataCacheTest {
  @TempDir Path folder;
  private final Counting probe = new Counting(new AtomicInteger());

  @Test
  void oneSessionsCacheSizeLeavesTheOthersEntriesAlone() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n\n1\n");

    assertThat(List.of(get("128mb"), get("0"), get("0"), get("128mb"))).containsExactly(1, 2, 3, 1);
  }

  @Test
  void everyRowOfOneLargeFileIsSampledByAJob() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n\n" + "1\n".repeat(600_000));
    var jobs = new AtomicInteger();
    Cluster cluster =
        new Cluster() {
          @Override
          public <I, T> List<T> run(List<I> files, Job<I, T> job) {
            jobs.incrementAndGet();
            return job.run(files);
          }
        };
    DatasetContext context = context("0");
    LongFunction<Integer> jobsAfterSampling =
        rows -> {
          var sample = new Sample(rows, 0, false, false, List.of(), NameMatching.EXACT);
          new FileMetadataCache(context, cluster)
              .get(DatasetFiles.discover(context).files(), new SchemaProbe(Format.CSV, sample, 0));
          return jobs.get();
        };

    assertThat(jobsAfterSampling.apply(1000)).isZero();
    assertThat(jobsAfterSampling.apply(Long.MAX_VALUE)).isOne();
  }

  private int get(String cacheSize) {
    DatasetContext context = context(cacheSize);
    return new FileMetadataCache(context, null)
        .get(DatasetFiles.discover(context).files(), probe)
        .get(0);
  }

  private DatasetContext context(String cacheSize) {
    return new DatasetContext(
        InventedDataset.definition(folder.toString()),
        HadoopStorage.of(new Configuration(false), (String) null),
        Limits.from(key -> Optional.of(cacheSize).filter(size -> key.endsWith("cache_size"))),
        NameMatching.EXACT,
        RebaseModes.from(key -> Optional.empty()),
        ZoneOffset.UTC);
  }

  /** Returns the number of times that a file has been opened as its result. */
  private record Counting(AtomicInteger opened) implements FileProbe<Integer> {
    @Override
    public Prober<Integer> prober(DatasetContext context) {
      return file -> opened.incrementAndGet();
    }

    @Override
    public long bytesParsed(long fileLength) {
      return 0;
    }

    @Override
    public long weigh(Integer probe) {
      return 0;
    }
  }
}
