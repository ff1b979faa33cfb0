package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RareJsonKeysIT {
  private static final String ROW = "{\"id\":1,\"agent\":\"" + "x".repeat(1000) + "\"}\n";
  private static final String RARE = "{\"id\":0,\"refund\":9.5}\n";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  /** Writes about that many MB of text, and then the rare key. */
  private void writeGzip(String name, int megabytes) throws IOException {
    var member = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(member)) {
      out.write(ROW.repeat(1000).getBytes(UTF_8));
    }
    var file = new ByteArrayOutputStream();
    for (int i = 0; i < megabytes; i++) {
      member.writeTo(file);
    }
    try (var out = new GZIPOutputStream(file)) {
      out.write(RARE.getBytes(UTF_8));
    }
    spark.write(name, file.toByteArray());
  }

  @Test
  void aMediumDatasetIsInferredFromEveryRecordAndALargeOneIsSampled() throws IOException {
    writeGzip("medium.json.gz", 40);
    writeGzip("large.json.gz", 400);
    assertThat(spark.load("medium.json.gz").columns()).containsExactly("id", "agent", "refund");
    assertThat(spark.load("medium.json.gz", "schema_sample_size", "100").columns())
        .containsExactly("id", "agent");
    assertThat(spark.load("large.json.gz").columns()).containsExactly("id", "agent");
  }

  @Test
  void everyOneOfManySmallFilesAffectsTheSchema() {
    for (int i = 0; i < 1200; i++) {
      spark.write(i + ".json", "{\"k" + i % 800 + "\":1}\n");
    }
    assertThat(spark.load("*.json").columns()).hasSize(800);
  }

  @Test
  void aMissedFieldInsideAColumnFailsTheQueriesThatReadIt() {
    spark.write(
        "a.json",
        "{\"id\":1,\"items\":[{\"a\":1}],\"o\":null}\n{\"id\":2,\"items\":[{\"a\":2,\"b\":3}],\"o\":{\"c\":4}}\n");
    Dataset<Row> data = spark.load("a.json", "schema_sample_size", "1");
    assertThat(failure(() -> data.select("items").collect()))
        .contains("items.b", "schema_sample_size=all");
    assertThat(rows(data.select("o"))).containsExactly("null", "{\"c\":4}");
    Dataset<Row> flat = spark.load("a.json", "schema_sample_size", "1", "flatten", "true");
    assertThat(failure(() -> flat.select("o").collect())).contains("o.c");
    assertThat(rows(data.select("id"))).containsExactly("1", "2");
    assertThat(
            spark
                .load("a.json", "schema_sample_size", "1", "unknown_fields", "ignore")
                .collectAsList())
        .hasSize(2);
  }
}
