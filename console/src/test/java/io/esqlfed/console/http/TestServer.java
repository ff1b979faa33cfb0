package io.esqlfed.console.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.catalog.source.Keyring;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.setting.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** Runs the API over a new catalog on a free loopback port, and acts as its client. */
final class TestServer implements AutoCloseable {
  static final String KEY = "test-key";

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final ServedCatalog catalog;
  private final ApiServer server;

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
