package io.esqlfed.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.storage.HadoopStorage;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSurveyTest {
  @TempDir Path folder;
  private final Counting question = new Counting(new AtomicInteger());

  @Test
  void oneSessionsCacheSizeLeavesTheOthersAnswersAlone() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n\n1\n");

    assertThat(List.of(ask("128mb"), ask("0"), ask("0"), ask("128mb"))).containsExactly(1, 2, 3, 1);
  }

  private int ask(String cacheSize) {
    var context =
        new DatasetContext(
            InventedDataset.definition(folder.toString()),
            HadoopStorage.of(new Configuration(false), (String) null),
            Limits.from(key -> Optional.of(cacheSize).filter(size -> key.endsWith("cache_size"))),
            NameMatching.EXACT,
            RebaseModes.from(key -> Optional.empty()),
            ZoneOffset.UTC);
    List<StoredFile> files = context.discover().files();
    return new FileSurvey(context, null).ask(files, question).get(0);
  }

  /** Answers with the number of times that a file was opened. */
  private record Counting(AtomicInteger opened) implements FileQuestion<Integer> {
    @Override
    public Answerer<Integer> answerer(DatasetContext context) {
      return file -> opened.incrementAndGet();
    }

    @Override
    public long bytesParsed(long fileLength) {
      return 0;
    }

    @Override
    public long weigh(Integer answer) {
      return 0;
    }
  }
}
