package io.esqlfed.console.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.e2e.SparkExtension;
import io.esqlfed.storage.S3Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PreviewIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private TestServer server(Duration limit) throws IOException {
    return new TestServer(spark.folder().resolve("catalog"), new Previews(spark::session, limit));
  }

  private JsonNode preview(int status, String resource, String more) throws IOException {
    try (TestServer server = server(Duration.ofMinutes(2))) {
      JsonNode answer =
          server.expect(
              status,
              "POST",
              "/_esqlfed/preview",
              "{'resource': '" + spark.path(resource) + "'" + more + "}");
      assertThat(server.store().datasets().readable()).isEmpty();
      return answer;
    }
  }

  @Test
  void showsTheFirstRowsAndCountsEveryFile() throws IOException {
    for (int i = 0; i < 120; i++) {
      spark.write("data/" + i + ".ndjson", "{\"tags\": [1, null]}\n");
    }

    JsonNode preview = preview(200, "data", "");

    assertThat(preview.get("file_count").intValue()).isEqualTo(120);
    assertThat(preview.get("files")).hasSize(100);
    assertThat(preview.at("/columns/0/type").asText()).isEqualTo("array<bigint>");
    assertThat(preview.get("rows"))
        .hasSize(50)
        .allMatch(row -> row.get(0).asText().equals("[1,null]"));
  }

  @Test
  void aBadValueStillShowsTheColumns() throws IOException {
    spark.write("a.csv", "n,k\noops,1\n");

    JsonNode preview =
        preview(200, "a.csv", ", 'mappings': {'properties': {'n': {'type': 'long'}}}");

    assertThat(preview.get("columns").findValuesAsText("name")).containsExactly("n", "k");
    assertThat(preview.get("rows_error").asText())
        .contains("oops", "line 2")
        .doesNotContain("\tat ");
  }

  @Test
  void whatALenientModeDropsOrNullsIsCountedWithItsReasons() throws IOException {
    spark.write("a.csv", "n,k\noops,1\n2,2\n3\n");
    String settings =
        ", 'mappings': {'properties': {'n': {'type': 'long'}}}, 'settings': {'error_mode': '%s'}";

    JsonNode skipped = preview(200, "a.csv", settings.formatted("skip_row")).get("problems");
    JsonNode nulled = preview(200, "a.csv", settings.formatted("null_field")).get("problems");

    assertThat(skipped.get("dropped_rows").intValue()).isEqualTo(2);
    assertThat(skipped.get("checked_all").booleanValue()).isTrue();
    assertThat(nulled.findValuesAsText("effect"))
        .containsExactlyInAnyOrder("value nulled", "row dropped");
    assertThat(nulled.findValuesAsText("reason")).anyMatch(reason -> reason.contains("oops"));
  }

  @Test
  void filesOnS3ArePreviewedWithTheirDataSourcesKeys() throws IOException {
    S3Server s3 = S3Server.shared();
    String bucket = s3.newBucket();
    s3.put(bucket, "orders/year=2026/a.csv", "id\n7\n");
    try (TestServer server = server(Duration.ofMinutes(2))) {
      server.putSource("lake", s3);

      JsonNode preview =
          server.expect(
              200,
              "POST",
              "/_esqlfed/preview",
              "{'data_source': 'lake', 'resource': 's3://%s/orders/'}".formatted(bucket));

      assertThat(preview.get("rows")).hasToString("[[\"7\",\"2026\"]]");
    }
  }

  @Test
  void aConnectionIsTestedWithStoredOrUnsavedKeys() throws IOException {
    S3Server s3 = S3Server.shared();
    String bucket = s3.newBucket();
    s3.put(bucket, "orders/a.csv", "id\n7\n");
    try (TestServer server = server(Duration.ofMinutes(2))) {
      server.putSource("lake", s3);
      JsonNode stored = server.store().dataSource("lake").toStoredJson();
      BiFunction<String, String, String> test =
          (resource, more) ->
              server
                  .expect(
                      200,
                      "POST",
                      "/_query/data_source/_test",
                      "{'name': 'lake', 'resource': 's3://%s'%s}".formatted(resource, more))
                  .toString();

      assertThat(test.apply(bucket + "/orders/*.csv", "")).contains("success", "reading work");
      assertThat(test.apply(bucket + "/empty", "")).contains("success", "reading was not tested");
      assertThat(test.apply(bucket, ", " + TestServer.sourceFields(s3, "::es_redacted::")))
          .contains("success");
      assertThat(test.apply(bucket, ", " + TestServer.sourceFields(s3, "mistyped")))
          .contains("failure")
          .doesNotContain("mistyped");
      assertThat(test.apply("no-such-bucket", "")).contains("failure", "no-such-bucket");
      assertThat(server.store().dataSource("lake").toStoredJson()).isEqualTo(stored);
    }
  }

  @Test
  void theCatalogsKeyIsNotShownUnderAnotherName() throws IOException {
    Path key = spark.write("catalog/key", "sixteen-or-more-bytes-of-key\n");
    Files.createSymbolicLink(spark.folder().resolve("link.csv"), key);

    assertThat(preview(400, "link.csv", "").toString())
        .contains("the catalog's key")
        .doesNotContain("sixteen");
  }

  @Test
  void noFilesIsTheCallersMistake() throws IOException {
    assertThat(preview(400, "missing/*.csv", "").at("/error/reason").asText()).contains("missing");
  }

  @Test
  void aStoreThatNeverAnswersMeetsTheTimeLimit() throws IOException {
    try (var silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        TestServer server = server(Duration.ofSeconds(1))) {
      server.expect(
          200,
          "PUT",
          "/_query/data_source/silent",
          "{'type': 's3', 'settings': {'auth': 'anonymous', 'region': 'us-east-1', 'endpoint': 'http://127.0.0.1:%d'}}"
              .formatted(silent.getLocalPort()));

      JsonNode answer =
          server.expect(
              504,
              "POST",
              "/_esqlfed/preview",
              "{'data_source': 'silent', 'resource': 's3://bucket/*.csv'}");

      assertThat(answer.at("/error/reason").asText()).contains("stopped after 1 s");
    }
  }
}
