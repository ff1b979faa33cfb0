package io.esqlfed.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.e2e.SparkExtension;
import java.io.File;
import java.util.Collection;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.IndexAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchIndexException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class IndexStatementsIT {
  @RegisterExtension
  @Order(1)
  final SparkExtension spark = new SparkExtension();

  @RegisterExtension
  @Order(2)
  final CatalogExtension fed = new CatalogExtension(spark);

  @BeforeEach
  void defineLogs() {
    spark.write("logs/day=1/a.ndjson", "{\"id\":1,\"user\":{\"name\":\"x\"},\"tags\":[1]}\n");
    fed.sql("CREATE TABLE fed.logs USING esqlfed OPTIONS (resource '$/logs')");
  }

  private List<String> state(String table) {
    return fed.sql("SELECT state, bloom_columns FROM fed." + table + ".index");
  }

  private Collection<File> storedFiles() {
    return FileUtils.listFiles(new File(fed.location(), "indexes"), null, true);
  }

  @Test
  void theSameStatementUpdatesAndOtherColumnsAreRefused() {
    fed.sql("CREATE INDEX Needles ON fed.logs (id, user.name)");
    spark.write("logs/day=1/b.ndjson", "{\"id\":2}\n");
    assertThat(state("logs")).containsExactly("indexed|id, user.name", "new|null");

    fed.sql("CREATE INDEX needles ON fed.logs (user.name, ID)");

    assertThat(state("logs")).containsOnly("indexed|id, user.name");
    assertThatThrownBy(() -> fed.sql("CREATE INDEX needles ON fed.logs (id)"))
        .isInstanceOf(IndexAlreadyExistsException.class);
    fed.sql("CREATE INDEX IF NOT EXISTS needles ON fed.logs (id)");
  }

  @Test
  void indexesShareTheirEntriesUntilTheLastIsDropped() {
    fed.sql("CREATE INDEX a ON fed.logs (id)", "CREATE INDEX `../b é` ON fed.logs (user.name)");
    assertThat(state("logs")).containsExactly("indexed|id, user.name");

    fed.sql("DROP INDEX a ON fed.logs", "CREATE INDEX `../b é` ON fed.logs (user.name)");
    assertThat(state("logs")).containsExactly("indexed|user.name");

    fed.sql("DROP INDEX `../b é` ON fed.logs", "DROP INDEX IF EXISTS a ON fed.logs");
    assertThat(storedFiles()).isEmpty();
    assertThatThrownBy(() -> fed.sql("DROP INDEX a ON fed.logs"))
        .isInstanceOf(NoSuchIndexException.class);
  }

  @Test
  void theIndexFollowsItsDataset() {
    fed.sql("CREATE INDEX a ON fed.logs (id)", "ALTER TABLE fed.logs RENAME TO old");
    assertThat(state("old")).containsExactly("indexed|id");
    assertThat(
            SparkExtension.rows(
                spark.reader("dataset", "old", "inspect", "index").load().select("state")))
        .containsExactly("indexed");

    fed.sql("DROP TABLE fed.old");
    assertThat(storedFiles()).isEmpty();
  }

  @Test
  void filesWithNoDefinitionCanBeIndexed() {
    fed.sql("CREATE INDEX a ON fed.`$/logs` (id)");

    assertThat(state("`$/logs/`")).containsExactly("indexed|id");
  }

  @Test
  void aDatasetThatCannotBeInferredFailsWithTheCause() {
    spark.write("logs/day=1/b.ndjson", "{\"id\":\n{\"id\":2}\n{\"id\":3}\n");

    for (String before : List.of("", " -- daily\n/* again */ ")) {
      assertThat(fed.failure(before + "create\nindex a ON fed.logs (id)"))
          .contains("b.ndjson", "invalid JSON")
          .doesNotContain("unreadable");
    }
  }

  @Test
  void whatCannotBeIndexedIsRefusedByName() {
    spark.session().range(1).write().parquet(spark.path("parquet"));

    assertThat(fed.failure("CREATE INDEX a ON fed.`$/parquet` (id)"))
        .contains("statistics of their own");
    assertThat(fed.failure("CREATE INDEX a ON fed.logs (tags)"))
        .startsWith("tags cannot have a Bloom filter");
    assertThat(fed.failure("CREATE INDEX a ON fed.logs (day)")).contains("partition key");
    assertThat(fed.failure("CREATE INDEX a ON fed.logs USING btree (id)")).contains("no USING");
    assertThat(state("logs")).containsExactly("new|null");
  }

  @Test
  void indexesThatAreMadeAtOnceBothGetTheirFilters() {
    assertThat(
            AtOnce.failures(
                2,
                thread -> {
                  SparkSession.setActiveSession(spark.session());
                  fed.sql(
                      "CREATE INDEX i%d ON fed.logs (%s)"
                          .formatted(thread, thread == 0 ? "id" : "user.name"));
                }))
        .isEmpty();

    assertThat(state("logs")).containsExactly("indexed|id, user.name");
  }

  @Test
  void updatesAtOnceLeaveAUsableIndex() {
    for (int round = 1; round <= 3; round++) {
      for (int file = 0; file < 10; file++) {
        spark.write(
            "logs/day=2/%d-%d.ndjson".formatted(round, file),
            "{\"id\":%d}\n".formatted(100 * round + file));
      }
      assertThat(
              AtOnce.failures(
                  3,
                  thread -> {
                    SparkSession.setActiveSession(spark.session());
                    fed.sql("CREATE INDEX a ON fed.logs (id)");
                  }))
          .isEmpty();
      assertThat(fed.sql("SELECT count(*), max(id) FROM fed.logs"))
          .containsExactly((1 + 10 * round) + "|" + (100 * round + 9));
      assertThat(state("logs")).containsOnly("indexed|id");
    }
    fed.sql("CREATE INDEX a ON fed.logs (id)");
    assertThat(storedFiles()).hasSize(2);
  }
}
