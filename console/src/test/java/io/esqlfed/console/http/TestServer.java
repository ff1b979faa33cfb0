package io.esqlfed.console.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.catalog.access.Permissions;
import io.esqlfed.catalog.access.Permissions.Permit;
import io.esqlfed.catalog.source.Keyring;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.S3Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Runs the API over a new catalog on a free loopback port, and acts as its client. */
final class TestServer implements AutoCloseable {
  static final String KEY = "test-key";

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final ServedCatalog catalog;
  private final ApiServer server;

  /** Starts a server that is never asked for a preview. */
  TestServer(Path folder) throws IOException {
    this(
        folder,
        new Previews(
            () -> {
              throw new AssertionError("only a preview needs Spark");
            },
            Duration.ofMinutes(1)));
  }

  TestServer(Path folder, Previews previews) throws IOException {
    Path keyFile = Files.createDirectories(folder).resolve("key");
    Keyring.createKeyFile(keyFile);
    var store = new Definitions(folder.toString(), keyFile, new Configuration());
    catalog = new ServedCatalog(store, folder.toString(), keyFile);
    server =
        new ApiServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            new ApiKey(KEY),
            catalog,
            previews);
  }

  Definitions store() {
    return catalog.store();
  }

  int port() {
    return server.port();
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.port() + path;
  }

  /** Sends the key, and a body whose single quotes stand for double ones. */
  HttpResponse<String> send(String method, String path, String body) {
    return send(method, path, body, "ApiKey " + KEY);
  }

  HttpResponse<String> send(String method, String path, String body, String authorization) {
    return send(request(method, path, body, authorization));
  }

  /** Sends a PUT that must not replace anything. */
  HttpResponse<String> create(String path, String body) {
    return send(request("PUT", path, body, "ApiKey " + KEY).header("If-None-Match", "*"));
  }

  HttpResponse<String> sendIfMatch(String version, String method, String path, String body) {
    return send(request(method, path, body, "ApiKey " + KEY).header("If-Match", version));
  }

  /** Makes a named key, and returns its text. */
  String newKey(String name, List<String> grants, Permit... permits) {
    return ApiKey.create(store().apiKeys(), name, Permissions.of(List.of(permits), grants)).text();
  }

  /** Stores a data source for the test S3 server. */
  void putSource(String name, S3Server s3) {
    expect(
        200,
        "PUT",
        "/_query/data_source/" + name,
        "{%s}".formatted(sourceFields(s3, S3Server.MAIN.secretKey())));
  }

  static String sourceFields(S3Server s3, String secretKey) {
    return "'type': 's3', 'settings': {'endpoint': '%s', 'region': 'us-east-1', 'access_key': '%s', 'secret_key': '%s'}"
        .formatted(s3.endpoint(), S3Server.MAIN.accessKey(), secretKey);
  }

  private HttpRequest.Builder request(
      String method, String path, String body, String authorization) {
    return HttpRequest.newBuilder(URI.create(url(path)))
        .header("Authorization", authorization)
        .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) {
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  /** Makes a call that must return this status, and returns the response's body. */
  JsonNode expect(int status, String method, String path, String body) {
    HttpResponse<String> response = send(method, path, body);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return Json.parse("the answer", response.body());
  }

  @Override
  public void close() {
    server.close();
  }
}
