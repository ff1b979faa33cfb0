package io.esqlfed.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import io.esqlfed.catalog.access.Permissions;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.console.http.Refusal.Status;
import io.esqlfed.setting.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** Reads one HTTP request and sends its response. */
record Call(HttpExchange exchange) {
  private static final int MAX_BODY_BYTES = 1 << 20;

  /** Closing a socket with unread input resets it, and the caller would never see the reply. */
  private static final long MAX_DISCARDED_BYTES = 64L << 20;

  private static final Pattern PRETTY = Pattern.compile("(?:^|&)pretty(?:=true|=)?(?:&|$)");

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
              + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
              + " require-trusted-types-for 'script'",
          "X-Content-Type-Options",
          "nosniff",
          "Referrer-Policy",
          "no-referrer",
          "Cache-Control",
          "no-store",
          // Elasticsearch's clients refuse a response that lacks this.
          "X-Elastic-Product",
          "Elasticsearch");

  String method() {
    return exchange.getRequestMethod();
  }

  /**
   * Returns the path, percent-decoded. It loses a slash at its end, unless that was escaped and so
   * belongs to a name.
   */
  String path() {
    URI uri = exchange.getRequestURI();
    String path = Objects.toString(uri.getPath(), "");
    return path.length() > 1 && uri.getRawPath().endsWith("/") ? StringUtils.chop(path) : path;
  }

  boolean onlyIfAbsent() {
    return "*".equals(exchange.getRequestHeaders().getFirst("If-None-Match"));
  }

  /** Returns the versions, or the star, of which {@code If-Match} demands one. */
  Optional<List<String>> expectedVersions() {
    // A proxy that compresses a response marks its tag as weak.
    return Optional.ofNullable(exchange.getRequestHeaders().get("If-Match"))
        .map(
            lines ->
                Stream.of(String.join(",", lines).split(",", -1))
                    .map(tag -> StringUtils.strip(StringUtils.removeStart(tag.strip(), "W/"), "\""))
                    .toList());
  }

  void setVersion(String version) {
    exchange.getResponseHeaders().set("ETag", '"' + version + '"');
  }

  Caller authenticate(ApiKey servers, Definitions store) {
    Optional<Permissions> permissions =
        ApiKey.inHeader(
                Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), ""))
            .flatMap(key -> key.permissions(servers, store.apiKeys()));
    if (permissions.isEmpty()) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "ApiKey");
      throw new Refusal(
          Status.SECURITY, "Send a valid key in the header 'Authorization: ApiKey <key>'");
    }
    return new Caller(permissions.get(), store);
  }

  void requireMethod(String... allowed) {
    if (!List.of(allowed).contains(method())) {
      String methods = String.join(", ", allowed);
      exchange.getResponseHeaders().set("Allow", methods);
      throw new Refusal(Status.METHOD_NOT_ALLOWED, "This path takes " + methods);
    }
  }

  JsonNode body() throws IOException {
    byte[] bytes = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (bytes.length > MAX_BODY_BYTES) {
      throw new Refusal(Status.CONTENT_TOO_LONG, "The body is larger than 1 MiB");
    }
    try {
      return Json.parse("The body", UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw new Refusal(Status.ILLEGAL_ARGUMENT, "The body is not UTF-8");
    }
  }

  void respond(int status, JsonNode json) throws IOException {
    boolean pretty =
        PRETTY.matcher(Objects.toString(exchange.getRequestURI().getQuery(), "")).find();
    String text = pretty ? json.toPrettyString() + "\n" : json.toString();
    respond(status, "application/json", text.getBytes(UTF_8));
  }

  void respond(int status, String contentType, byte[] body) throws IOException {
    IOUtils.skip(exchange.getRequestBody(), MAX_DISCARDED_BYTES);
    Headers headers = exchange.getResponseHeaders();
    HEADERS.forEach(headers::set);
    headers.set("Content-Type", contentType);
    if (method().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
