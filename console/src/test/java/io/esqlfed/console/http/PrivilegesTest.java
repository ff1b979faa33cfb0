package io.esqlfed.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.catalog.access.Grant;
import io.esqlfed.catalog.access.Permissions.Permit;
import io.esqlfed.catalog.access.Subjects;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivilegesTest {
  private static final String ON_LAKE = "{'data_source': 'lake', 'resource': 's3://shop/a.csv'}";
  private static final String ANONYMOUS = "{'type': 's3', 'settings': {'auth': 'anonymous'}}";

  @TempDir Path folder;
  private TestServer server;
  private String key;

  @BeforeEach
  void start() throws IOException {
    server = new TestServer(folder);
    server.expect(200, "PUT", "/_query/data_source/lake", ANONYMOUS);
    server.expect(200, "PUT", "/_query/data_source/vault", ANONYMOUS);
    server.expect(
        200,
        "PUT",
        "/_query/data_source/own",
        "{'type': 's3', 'settings': {'auth': 'managed_identity'}}");
    server.expect(200, "PUT", "/_query/dataset/sales-eu", ON_LAKE);
    server.expect(200, "PUT", "/_query/dataset/payroll", ON_LAKE);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private static Permit datasets(String pattern, String... privileges) {
    return new Permit(Subjects.DATASETS, pattern, List.of(privileges));
  }

  private static Permit sources(String pattern, String... privileges) {
    return new Permit(Subjects.DATA_SOURCES, pattern, List.of(privileges));
  }

  private HttpResponse<String> send(String method, String path, String body) {
    return server.send(method, path, body, "ApiKey " + key);
  }

  private int status(String method, String path, String body) {
    return send(method, path, body).statusCode();
  }

  @ParameterizedTest
  @CsvSource({
    "read, 403, 403, 403",
    "read_dataset_metadata, 200, 403, 403",
    "create_dataset, 403, 200, 403",
    "delete_dataset, 403, 403, 200",
    "manage_dataset, 200, 200, 200"
  })
  void eachPrivilegeOnDatasetsAllowsItsOwnCallOnItsOwnNames(
      String privilege, int get, int put, int delete) {
    key = server.newKey("k", List.of(), datasets("sales-*", privilege), sources("lake", "read"));

    assertThat(statuses("/_query/dataset/sales-eu", ON_LAKE)).containsExactly(get, put, delete);
    assertThat(statuses("/_query/dataset/payroll", ON_LAKE)).containsOnly(403);
    assertThat(statuses("/_query/dataset/missing", ON_LAKE)).containsOnly(403);
  }

  @ParameterizedTest
  @CsvSource({
    "read, 403, 403, 403",
    "read_metadata, 200, 403, 403",
    "create, 403, 200, 403",
    "delete, 403, 403, 200",
    "manage, 200, 200, 200"
  })
  void eachPrivilegeOnDataSourcesAllowsItsOwnCallOnItsOwnNames(
      String privilege, int get, int put, int delete) {
    key = server.newKey("k", List.of(), sources("v*", privilege));

    assertThat(statuses("/_query/data_source/vault", ANONYMOUS)).containsExactly(get, put, delete);
    assertThat(statuses("/_query/data_source/lake", ANONYMOUS)).containsOnly(403);
  }

  private List<Integer> statuses(String path, String definition) {
    return List.of(
        status("GET", path, ""), status("PUT", path, definition), status("DELETE", path, ""));
  }

  @Test
  void listsAndRefusalsLeaveOutWhatTheKeyMayNotSee() {
    key =
        server.newKey(
            "k", List.of(), datasets("sales-*", "manage_dataset"), sources("lake", "manage"));

    for (String path : List.of("/_query/dataset", "/_query/dataset/*", "/_esqlfed/catalog")) {
      assertThat(send("GET", path, "").body())
          .contains("sales-eu")
          .doesNotContain("payroll", "vault");
    }
    assertThat(send("GET", "/_query/data_source", "").body())
        .contains("lake")
        .doesNotContain("vault");
    assertThat(send("DELETE", "/_query/data_source/lake", "").body())
        .contains("409", "sales-eu")
        .doesNotContain("payroll");
    assertThat(status("DELETE", "/_query/dataset/sales-eu,payroll", "")).isEqualTo(403);
    assertThat(server.store().datasets().readable()).hasSize(2);
  }

  @Test
  void aPreviewNeedsReadOnTheDatasetAndOnItsDataSource() {
    key =
        server.newKey(
            "k",
            List.of(),
            datasets("sales-*", "read"),
            datasets("*", "manage_dataset"),
            sources("lake", "read"));
    String preview = "{'name': '%s', 'data_source': '%s', 'resource': 's3://shop/a.csv'}";

    assertThat(send("POST", "/_esqlfed/preview", preview.formatted("payroll", "lake")).body())
        .contains("403", "read on the dataset 'payroll'");
    assertThat(send("POST", "/_esqlfed/preview", preview.formatted("sales-us", "vault")).body())
        .contains("403", "read on the data source 'vault'");
    assertThat(status("PUT", "/_query/dataset/sales-us", ON_LAKE.replace("lake", "vault")))
        .isEqualTo(403);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      cluster_credentials | dataset/a     | {'resource': 's3://shop/a.csv'}
      cluster_credentials | dataset/a     | {'data_source': 'own', 'resource': 's3://shop/a.csv'}
      cluster_credentials | dataset/a     | {'data_source': 'lake', 'resource': 's3://shop/a.csv', 'settings': {'schema_location': 's3://state/a'}}
      local_files         | dataset/a     | {'resource': '/data/a.csv'}
      local_files         | dataset/a     | {'resource': 'file:///data/a.csv'}
      local_files         | dataset/a     | {'resource': 's3://shop/a.csv', 'settings': {'index_location': '/state'}}
      cluster_credentials | data_source/b | {'type': 's3', 'settings': {'auth': 'managed_identity'}}
      cluster_credentials | data_source/b | {'type': 's3'}
      token_file          | data_source/b | {'type': 's3', 'settings': {'role_arn': 'arn:aws:iam::123456789012:role/r', 'jwt_audience': 'sts'}}
      """)
  void whatBelongsToTheClusterNeedsAGrant(String grant, String path, String definition) {
    Permit[] all = {datasets("*", "manage_dataset"), sources("*", "manage")};
    List<String> grants = Stream.of(Grant.values()).map(Grant::word).toList();
    key =
        server.newKey("without", grants.stream().filter(each -> !each.equals(grant)).toList(), all);

    assertThat(send("PUT", "/_query/" + path, definition).body())
        .contains("403", "lacks the grant " + grant);
    key = server.newKey("with", grants, all);
    assertThat(send("PUT", "/_query/" + path, definition).body()).contains("acknowledged");
  }

  @Test
  void aKeyIsStoredHashedAndStopsWorkingWhenItIsRevoked() throws IOException {
    key = server.newKey("k", List.of(), datasets("*", "read_dataset_metadata"));
    String secret = new String(Base64.getDecoder().decode(key), UTF_8).substring("k:".length());
    assertThat(folder.resolve("api_keys/k.json")).content().doesNotContain(secret, key);
    assertThat(status("GET", "/_query/dataset", "")).isEqualTo(200);
    assertThat(
            server.send("GET", "/_query/dataset", "", "ApiKey " + encoded("k:wrong")).statusCode())
        .isEqualTo(401);

    server.store().apiKeys().revoke("k");

    assertThat(status("GET", "/_query/dataset", "")).isEqualTo(401);
  }

  @Test
  void aKeyInTheFirstStoredFormatWorks() throws IOException {
    FileUtils.copyURLToFile(
        getClass().getResource("/store-v1/api_keys/analyst.json"),
        folder.resolve("api_keys/analyst.json").toFile());
    key = encoded("analyst:sample-secret");

    assertThat(statuses("/_query/dataset/sales-eu", "{'resource': '/data/a.csv'}"))
        .containsExactly(200, 200, 200);
    assertThat(statuses("/_query/dataset/payroll", ON_LAKE)).containsOnly(403);
  }

  private static String encoded(String nameAndSecret) {
    return Base64.getEncoder().encodeToString(nameAndSecret.getBytes(UTF_8));
  }
}
