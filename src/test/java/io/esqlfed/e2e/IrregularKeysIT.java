package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.storage.VerbatimBucket;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests S3 keys that Hadoop's paths cannot represent. */
class IrregularKeysIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();
  private VerbatimBucket bucket;

  @BeforeEach
  void start() throws IOException {
    bucket = new VerbatimBucket();
    bucket.put("t/a.csv", "t/d/a.csv", "t/d/e/a.csv");
    Map.of(
            "fs.s3a.endpoint", bucket.endpoint(),
            "fs.s3a.endpoint.region", "us-east-1",
            "fs.s3a.path.style.access", "true",
            "fs.s3a.aws.credentials.provider",
                "org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider")
        .forEach(spark.session().conf()::set);
  }

  @AfterEach
  void stop() {
    bucket.close();
  }

  @ParameterizedTest
  @CsvSource({
    "t, t/d//b.csv",
    "t, t//b.csv",
    "t/*.csv, t//b.csv",
    "t/*/*.csv, t/d//b.csv",
    "t/d/*.csv, t/d//a.csv",
    "t/*/*/*.csv, t/d//e/b.csv",
    "t/*/*.csv, t/d/./b.csv",
    "t/d/*.csv, t/d/./b.csv",
    "*/*.csv, /logs/b.csv",
    "**, /logs/b.csv",
    "*.csv, /b.csv",
    "t/d, t/d/../b.csv"
  })
  void suchAKeyFailsByName(String resource, String key) {
    bucket.put(key);

    assertThat(failure(() -> read(resource))).startsWith("Cannot read s3://b/" + key + ", because");
  }

  @Test
  void itDoesNotHideBehindItsTwin() {
    bucket.put("t/d//a.csv");

    assertThat(failure(() -> read("t"))).startsWith("Two objects are listed as s3://b/t/d/a.csv");
  }

  @Test
  void oneThatIsNotWantedIsNoObstacle() {
    bucket.put("t//notes.txt", "t//_b.csv", "t/d//");

    assertThat(read("t/*.csv")).containsExactly("1");
    assertThat(read("t/d/*.csv")).containsExactly("1");
    assertThat(read("t/**/*.csv")).hasSize(3);
  }

  @Test
  void aLeadingSlashDoesNotKeepTheBucketsOwnFilesFromBeingRead() {
    bucket.put("/logs/x.csv", "top.csv");

    assertThat(read("*.csv")).containsExactly("1");
  }

  private List<String> read(String resource) {
    return rows(spark.reader().load("s3://b/" + resource));
  }
}
