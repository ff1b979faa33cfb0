package io.esqlfed.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Closer;
import io.esqlfed.catalog.AtOnce;
import io.esqlfed.dataset.Settings;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.Setting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiServerTest {
  private static final String SOURCE =
      "{'type': 's3', 'settings': {'access_key': 'AKIAEXAMPLE', 'secret_key': 'hunter2hunter2'}}";

  @TempDir Path folder;
  private TestServer server;

  @BeforeEach
  void start() throws IOException {
    server = new TestServer(folder);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private void putDatasets(String... names) {
    for (String name : names) {
      server.expect(200, "PUT", "/_query/dataset/" + name, "{'resource': '/data/*.csv'}");
    }
  }

  private List<String> datasets(String names) {
    return server.expect(200, "GET", "/_query/dataset" + names, "").findValuesAsText("name");
  }

  @Test
  void aChangeCanBeMadeOnlyToTheVersionThatWasRead() {
    String path = "/_query/data_source/lake";
    server.expect(200, "PUT", path, SOURCE);
    String read = server.send("GET", path, "").headers().firstValue("ETag").orElseThrow();

    assertThat(
            server
                .sendIfMatch(read, "PUT", path, SOURCE.replace("hunter2", "rotated"))
                .statusCode())
        .isEqualTo(200);

    JsonNode rotated = server.store().dataSource("lake").toStoredJson();
    assertThat(server.sendIfMatch(read, "PUT", path, SOURCE).body())
        .contains("412", "version_conflict", "was changed");
    assertThat(server.sendIfMatch(read, "DELETE", path, "").statusCode()).isEqualTo(412);
    assertThat(server.store().dataSource("lake").toStoredJson()).isEqualTo(rotated);
    server.expect(200, "DELETE", path, "");
    assertThat(server.sendIfMatch(read, "PUT", path, SOURCE).body()).contains("412", "was deleted");
  }

  @Test
  void aNameWithASlashDoesNotStandForAnother() {
    putDatasets("archive");

    for (String name : List.of("archive%2F", "/archive")) {
      server.expect(400, "PUT", "/_query/dataset/" + name, "{'resource': '/other'}");
      assertThat(server.send("DELETE", "/_query/dataset/" + name, "").statusCode()).isIn(400, 404);
    }
    assertThat(server.store().dataset("archive").resource()).isEqualTo("/data/*.csv");
  }

  @Test
  void textJoinedToTheStandInForASecretIsRefused() {
    server.expect(200, "PUT", "/_query/data_source/lake", SOURCE);

    assertThat(
            server
                .expect(
                    400,
                    "PUT",
                    "/_query/data_source/lake",
                    SOURCE.replace("hunter2hunter2", "::es_redacted::new"))
                .at("/error/fields/0")
                .asText())
        .isEqualTo("secret_key");
  }

  @Test
  @Timeout(25)
  void callersThatStopReadingHoldUpNoOther() throws IOException {
    for (int i = 0; i < 10; i++) {
      server.expect(
          200,
          "PUT",
          "/_query/dataset/d" + i,
          "{'resource': '/%s', 'settings': {'null_value': '%s'}}"
              .formatted("a.csv", "x".repeat(50_000)));
    }
    String calls =
        "GET /_query/dataset HTTP/1.1\r\nHost: a\r\nAuthorization: ApiKey %s\r\n\r\n"
            .formatted(TestServer.KEY)
            .repeat(12);
    try (Closer stalled = Closer.create()) {
      for (int i = 0; i < 48; i++) {
        Socket socket = stalled.register(new Socket());
        socket.setReceiveBufferSize(1024);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port()));
        socket.getOutputStream().write(calls.getBytes(UTF_8));
        assertThat(socket.getInputStream().read()).isEqualTo('H');
      }

      assertThat(datasets("/d1")).containsExactly("d1");
    }
  }

  @Test
  void aDatasetReadsBackAsItWasPutAndCanBePutAgain() {
    String fields =
        """
        'data_source': 'default', 'resource': 's3://shop/**/*.csv', 'description': 'Café',
        'settings': {'error_mode': 'skip_row', 'max_errors': 10},
        'mappings': {'dynamic': false, 'properties': {'at': {'type': 'date', 'path': 'placed'}}}""";

    assertThat(server.expect(200, "PUT", "/_query/dataset/orders", "{" + fields + "}"))
        .hasToString("{\"acknowledged\":true}");
    JsonNode entry = server.expect(200, "GET", "/_query/dataset/orders", "").at("/datasets/0");

    assertThat(entry)
        .isEqualTo(Json.parse("", ("{'name': 'orders', " + fields + "}").replace('\'', '"')));
    server.expect(200, "PUT", "/_query/dataset/orders", entry.toString());
  }

  @Test
  void putReplacesTheWholeDefinition() {
    server.expect(200, "PUT", "/_query/dataset/a", "{'resource': 'a.csv', 'description': 'old'}");
    putDatasets("a");

    assertThat(server.store().dataset("a").description()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          ''; a+b aba logs-1 logs-2 é
          /; a+b aba logs-1 logs-2 é
          /logs-*; logs-1 logs-2
          /*-2,aba,a*a; aba logs-2
          /l*g*1; logs-1
          /ab*ba; ''
          /a+b,%C3%A9; a+b é
          """)
  void namesAreACommaListThatMayHoldStars(String names, String expected) {
    putDatasets("logs-1", "logs-2", "aba", "a+b", "%C3%A9");

    assertThat(String.join(" ", datasets(names))).isEqualTo(expected);
  }

  @Test
  void deleteRemovesAllOrNothing() {
    putDatasets("a", "b", "c");

    server.expect(404, "DELETE", "/_query/dataset/a,missing", "");
    server.expect(404, "DELETE", "/_query/dataset/*", "");
    assertThat(datasets("")).containsExactly("a", "b", "c");
    server.expect(200, "DELETE", "/_query/dataset/a,c", "");
    assertThat(datasets("")).containsExactly("b");
  }

  @Test
  void aDataSourceInUseCannotBeDeleted() {
    server.expect(200, "PUT", "/_query/data_source/lake", SOURCE);
    server.expect(
        200, "PUT", "/_query/dataset/a", "{'data_source': 'lake', 'resource': 's3://b/a.csv'}");

    assertThat(
            server
                .expect(409, "DELETE", "/_query/data_source/lake", "")
                .at("/error/reason")
                .asText())
        .contains("in use by a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          400; PUT; /_query/dataset/a; {'resource': 'a.csv', 'settings': {'delimter': ','}}; delimiter
          400; PUT; /_query/dataset/a; {'resource': 'a.csv', 'name': 'b'}; name
          400; PUT; /_query/dataset/a; {'resource': ; not valid JSON
          400; PUT; /_query/dataset/a; ""; JSON object
          400; PUT; /_query/dataset/Upper; {'resource': 'a.csv'}; lower case
          400; PUT; /_query/dataset/a%2Fb; {'resource': 'a.csv'}; Invalid dataset name
          400; PUT; /_query/data_source/s; {'type': 's3', 'settings': {'access_key': 'a', 'secret_key': 'env:HOME'}}; env:
          404; PUT; /_query/dataset/a; {'data_source': 'lake', 'resource': 's3://b/a.csv'}; lake
          404; GET; /_query/dataset/missing; ""; missing
          404; GET; /_query/data_source/missing; ""; missing
          404; GET; /_query/datasets; ""; No such path
          404; GET; /missing.js; ""; No such path
          405; POST; /_query/dataset/a; {}; GET, PUT, DELETE
          405; DELETE; /_query/dataset; ""; GET
          """)
  void anErrorHasItsStatusTypeAndReason(
      int status, String method, String path, String body, String reason) {
    JsonNode answer = server.expect(status, method, path, body);

    assertThat(answer.get("status").intValue()).isEqualTo(status);
    assertThat(answer.at("/error/type").asText()).endsWith("_exception");
    assertThat(answer.at("/error/reason").asText()).contains(reason);
    assertThat(datasets("")).isEmpty();
  }

  @Test
  void aBodyMayBeOneMebibyteAndNoMore() {
    String definition = "{'resource': 'a.csv'}";
    String largest = definition + " ".repeat((1 << 20) - definition.length());

    server.expect(200, "PUT", "/_query/dataset/a", largest);
    server.expect(413, "PUT", "/_query/dataset/a", largest + " ");
    server.expect(413, "PUT", "/_query/dataset/a", largest.repeat(8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ApiKey", "ApiKey test-ke", "ApiKey test-keys", "Bearer test-key"})
  void noCallIsAnsweredWithoutTheKey(String authorization) {
    for (String path :
        List.of(
            "/_query/dataset/a", "/_query/data_source", "/_esqlfed/catalog", "/_esqlfed/preview")) {
      for (String method : List.of("GET", "PUT", "POST", "DELETE")) {
        assertThat(server.send(method, path, "{'resource': 'a.csv'}", authorization).statusCode())
            .isEqualTo(401);
      }
    }
    assertThat(datasets("")).isEmpty();
  }

  @Test
  void noResponseHoldsASecret() {
    server.expect(200, "PUT", "/_query/data_source/lake", SOURCE);

    assertThat(
            server
                .expect(200, "GET", "/_query/data_source/lake", "")
                .findValuesAsText("secret_key"))
        .containsExactly("::es_redacted::");
    assertThat(
            List.of(
                server.send("GET", "/_query/data_source", ""),
                server.send("GET", "/_esqlfed/catalog", ""),
                server.send(
                    "PUT",
                    "/_query/data_source/b",
                    SOURCE.replace("'hunter2hunter2'", "hunter2hunter2")),
                server.send(
                    "PUT", "/_query/data_source/b", SOURCE.replace("secret_key", "secret_kye"))))
        .allSatisfy(answer -> assertThat(answer.body()).doesNotContain("hunter2", "AKIAEXAMPLE"));
  }

  @Test
  void aDamagedDefinitionIsNamedBesideTheOthers() throws IOException {
    putDatasets("good", "bad");
    Files.writeString(folder.resolve("datasets/bad.json"), "{");

    assertThat(datasets("")).containsExactly("good");
    assertThat(server.expect(200, "GET", "/_query/dataset", "").at("/unreadable/bad").asText())
        .contains("damaged");
    server.expect(200, "DELETE", "/_query/dataset/bad", "");
  }

  @Test
  void aNewerDefinitionIsAConflictAndKeepsItsDataSource() throws IOException {
    server.expect(200, "PUT", "/_query/data_source/lake", SOURCE);
    server.expect(200, "PUT", "/_query/dataset/next", "{'data_source': 'lake', 'resource': 'a'}");
    Path file = folder.resolve("datasets/next.json");
    String newer = Files.readString(file).replace("{ }", "{\"later\": 1}");
    Files.writeString(file, newer);

    assertThat(
            List.of(
                server.expect(200, "GET", "/_query/dataset", "").at("/unreadable/next"),
                server.expect(200, "GET", "/_esqlfed/catalog", "").at("/unreadable_datasets/0"),
                server.expect(409, "GET", "/_query/dataset/next", ""),
                server.expect(409, "PUT", "/_query/dataset/next", "{'resource': 'b'}"),
                server.expect(409, "DELETE", "/_query/data_source/lake", "")))
        .allSatisfy(answer -> assertThat(answer.toString()).contains("made by a newer esqlfed"));
    assertThat(file).hasContent(newer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"dataset | {'resource': 'a'}", "data_source | {'type': 's3'}"})
  void ofPutsThatMayOnlyCreateOneSucceeds(String kind, String body) {
    Queue<Integer> statuses = new ConcurrentLinkedQueue<>();

    AtOnce.failures(
        3, unused -> statuses.add(server.create("/_query/" + kind + "/a", body).statusCode()));

    assertThat(statuses).containsExactlyInAnyOrder(200, 412, 412);
  }

  @Test
  void theFormHasEveryDeclaredSetting() {
    assertThat(
            server.expect(200, "GET", "/_esqlfed/forms", "").get("dataset").findValuesAsText("key"))
        .isEqualTo(Settings.ALL.stream().map(Setting::key).toList());
  }

  @Test
  void thePageNeedsNoKeyAndMayLoadNothingFromElsewhere() {
    var page = server.send("GET", "/", "", "");

    assertThat(page.body()).contains("<title>Datasets");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe", "*", "http");
  }
}
