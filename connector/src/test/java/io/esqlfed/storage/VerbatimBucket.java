package io.esqlfed.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Serves the bucket {@code b} on loopback, with its keys exactly as given. S3Proxy cannot do this,
 * because it stores {@code a//b} as {@code a/b}. Each object is the same CSV file of one row.
 */
public final class VerbatimBucket implements AutoCloseable {
  private static final String CONTENT = "n\n1\n";
  private static final String ETAG = "\"only-1\"";

  private final SortedSet<String> keys = new ConcurrentSkipListSet<>();
  private final HttpServer server;

  public VerbatimBucket() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  public String endpoint() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public void put(String... added) {
    keys.addAll(List.of(added));
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String key = exchange.getRequestURI().getPath().replaceFirst("^/b/?", "");
      exchange.getResponseHeaders().add("ETag", ETAG);
      exchange.getResponseHeaders().add("Last-Modified", "Thu, 01 Jan 2026 00:00:00 GMT");
      if (key.isEmpty()) {
        send(
            exchange,
            200,
            listing(parameter(exchange, "prefix"), parameter(exchange, "delimiter")));
      } else if (keys.contains(key)) {
        send(exchange, 200, CONTENT);
      } else {
        send(exchange, 404, "<Error><Code>NoSuchKey</Code></Error>");
      }
    }
  }

  private String listing(String prefix, String delimiter) {
    return keys.stream()
        .filter(key -> key.startsWith(prefix))
        .map(key -> element(key, delimiter.isEmpty() ? -1 : key.indexOf('/', prefix.length())))
        .distinct()
        .collect(
            Collectors.joining(
                "", "<ListBucketResult><IsTruncated>false</IsTruncated>", "</ListBucketResult>"));
  }

  private static String element(String key, int slash) {
    if (slash >= 0) {
      return "<CommonPrefixes><Prefix>%s</Prefix></CommonPrefixes>"
          .formatted(key.substring(0, slash + 1));
    }
    return "<Contents><Key>%s</Key><LastModified>2026-01-01T00:00:00Z</LastModified><ETag>%s</ETag><Size>%d</Size></Contents>"
        .formatted(key, ETAG, key.endsWith("/") ? 0 : CONTENT.length());
  }

  private static String parameter(HttpExchange exchange, String name) {
    return Stream.of(Objects.toString(exchange.getRequestURI().getRawQuery(), "").split("&", -1))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
        .findFirst()
        .orElse("");
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.getResponseHeaders().add("Content-Length", "" + body.length());
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length());
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
