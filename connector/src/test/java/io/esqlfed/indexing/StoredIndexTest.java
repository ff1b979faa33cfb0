package io.esqlfed.indexing;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.index.IndexedScan;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.storage.local.LocalStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens an index in format version 1. Never edit the sample, because users have files like it. */
class StoredIndexTest {
  private static final Path SAMPLE =
      Path.of("src/test/resources/io/esqlfed/indexing/index-1").toAbsolutePath();
  private static final List<ColumnPath> NAMED =
      List.of(
          ColumnPath.of("id"),
          ColumnPath.of("user", "name"),
          ColumnPath.of("x"),
          ColumnPath.of("amount"));

  @TempDir Path root;
  private final IndexedFiles files = new IndexedFiles();
  private IndexFolder stored;

  @BeforeEach
  void copySample() throws IOException {
    files.put(
        "a.ndjson",
        """
        {"id":1,"at":"2026-03-05T10:00:00Z","user":{"name":"é"},"x":-0.0,"amount":1234567890123456.789}
        {"id":3,"at":"2026-03-05T11:00:00Z","user":null,"x":2.5,"day":"31/12/2026","tags":[{"k":true}]}
        {"id":5,"user":{"name":"%s"},"x":NaN,"ok":false}
        """
            .formatted("z".repeat(80)));
    files.put("b.ndjson", "{\"id\":7,\"user\":{\"name\":\"b\"}}\n");
    FileUtils.copyDirectory(SAMPLE.toFile(), root.resolve("stored").toFile());
    stored = new IndexFolder(LocalStorage.INSTANCE, root.resolve("stored").toString());
  }

  @Test
  void itGivesItsNamesAndTheSchemaAndSkipsChunks() {
    DatasetIndex index = files.index(stored);
    ResolvedDataset dataset = files.resolve(index);
    var two = new Predicate.Comparison(ColumnPath.of("id"), Predicate.Operator.EQ, 2L);

    assertThat(stored.definitions()).isEqualTo(Map.of("needles", NAMED));
    assertThat(dataset.schema().catalogString())
        .isEqualTo(
            "struct<id:bigint,at:timestamp,user:struct<name:string>,x:double,amount:decimal(38,3),day:string,tags:array<struct<k:boolean>>,ok:boolean>");
    assertThat(
            new IndexedScan(
                    index,
                    dataset.scanSpec(dataset.schema(), two, Long.MAX_VALUE),
                    dataset.allFiles())
                .prune(Predicate.all())
                .splits())
        .isEmpty();
    assertThat(files.opened).isEmpty();
  }

  /**
   * If reading has changed on purpose, raise the version in {@link ReadingSettings} so that old
   * entries are made anew.
   */
  @Test
  void afterAnUpdateItHoldsWhatThisReleaseWouldStore() {
    var fresh = new IndexFolder(LocalStorage.INSTANCE, root.resolve("fresh").toString());
    files.update(fresh, NAMED);

    files.update(stored, NAMED);

    assertThat(IndexedFiles.entriesIn(stored)).hasSize(3).isEqualTo(IndexedFiles.entriesIn(fresh));
    assertThat(files.warnings).isEmpty();
  }
}
