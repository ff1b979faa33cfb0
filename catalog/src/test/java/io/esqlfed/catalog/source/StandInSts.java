package io.esqlfed.catalog.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.esqlfed.storage.s3.S3Credentials;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Stands in for STS on loopback. It records each call's form and sends a preset response. */
public final class StandInSts implements AutoCloseable {
  private record Response(int status, Supplier<String> body) {}

  private final HttpServer server;
  private final List<Map<String, String>> calls = new CopyOnWriteArrayList<>();
  private final Queue<Response> faults = new ConcurrentLinkedQueue<>();
  private volatile Response response = new Response(500, () -> "");

  public StandInSts() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  public String endpoint() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public List<Map<String, String>> calls() {
    return calls;
  }

  public void grant(S3Credentials.Keys keys, Duration lifetime) {
    String body =
        """
        <AssumeRoleWithWebIdentityResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/">
          <AssumeRoleWithWebIdentityResult>
            <Credentials>
              <SessionToken>%s</SessionToken>
              <SecretAccessKey>%s</SecretAccessKey>
              <Expiration>%s</Expiration>
              <AccessKeyId>%s</AccessKeyId>
            </Credentials>
          </AssumeRoleWithWebIdentityResult>
        </AssumeRoleWithWebIdentityResponse>""";
    response =
        new Response(
            200,
            () ->
                body.formatted(
                    keys.sessionToken(),
                    keys.secretKey(),
                    Instant.now().plus(lifetime),
                    keys.accessKey()));
  }

  public void respond(int status, String body) {
    response = new Response(status, () -> body);
  }

  /** Sends this response to one call, and the usual response after that. */
  public void failOnce(int status, String body) {
    faults.add(new Response(status, () -> body));
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Map<String, String> form = new HashMap<>();
      for (String field :
          new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&", -1)) {
        String[] parts = field.split("=", 2);
        form.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
      }
      calls.add(form);
      Response given = Objects.requireNonNullElse(faults.poll(), response);
      exchange.sendResponseHeaders(given.status(), 0);
      exchange.getResponseBody().write(given.body().get().getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
