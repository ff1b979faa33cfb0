package io.esqlfed.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.http.Header;
import org.apache.http.HttpEntityEnclosingRequest;
import org.apache.http.HttpException;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.HttpVersion;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.DefaultBHttpClientConnection;
import org.apache.http.impl.DefaultBHttpServerConnection;
import org.apache.http.message.BasicHttpResponse;
import org.apache.http.util.EntityUtils;

/** Proxies an {@link S3Server} on loopback, and counts, delays and fails its requests. */
public final class S3Gate {
  /** Lists the kinds of request by which S3 bills. */
  public enum Kind {
    LIST,
    GET,
    HEAD,
    WRITE
  }

  /**
   * Describes a request that the gate received.
   *
   * @param key is the object's key, or the prefix of a listing
   * @param authorization is the header with the access key and region, or empty if anonymous
   */
  public record Request(Kind kind, String key, String authorization) {}

  /** Describes what the gate does with a request. */
  public sealed interface Outcome {
    Outcome SLOW_DOWN = new ErrorResponse(503, "SlowDown");
  }

  /** Lists the ways in which a request and its response are delivered or lost. */
  public enum Transit implements Outcome {
    PASS,
    DROP_CONNECTION,
    TRUNCATE_BODY
  }

  /** Describes an error response in S3's format. */
  public record ErrorResponse(int status, String code, String message) implements Outcome {
    public ErrorResponse(int status, String code) {
      this(status, code, "Access Denied");
    }
  }

  private static final int BUFFER = 64 << 10;

  /** The gate times out before the server does, so that a client sees its connection close. */
  private static final int IDLE_MILLIS = 20_000;

  private final int serverPort;
  private final ServerSocket listener;
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
  private final AtomicLong bytesFetched = new AtomicLong();
  private volatile Duration delay = Duration.ZERO;
  private volatile Function<Request, Outcome> outcomes = request -> Transit.PASS;

  S3Gate(int serverPort) throws IOException {
    this.serverPort = serverPort;
    this.listener = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
    inBackground(this::accept);
  }

  /** Forgets the recorded requests, and lets later ones pass without delay. */
  public void reset() {
    clearCounts();
    delay(Duration.ZERO);
    decide(request -> Transit.PASS);
  }

  public void clearCounts() {
    requests.clear();
    bytesFetched.set(0);
  }

  public void delay(Duration eachRequest) {
    delay = eachRequest;
  }

  /** The function is called from several threads, before each request is passed on. */
  public void decide(Function<Request, Outcome> outcomeOfRequest) {
    outcomes = outcomeOfRequest;
  }

  /** Fails that share of requests with a 503, a dropped connection or a truncated body. */
  public void disturb(double share, long seed) {
    var random = new Random(seed);
    List<Outcome> faults =
        List.of(Outcome.SLOW_DOWN, Transit.DROP_CONNECTION, Transit.TRUNCATE_BODY);
    decide(
        request ->
            random.nextDouble() < share ? faults.get(random.nextInt(faults.size())) : Transit.PASS);
  }

  public List<Request> requests() {
    return List.copyOf(requests);
  }

  /** Returns the key of each request of that kind, in order. */
  public List<String> keys(Kind kind) {
    return requests.stream().filter(request -> request.kind == kind).map(Request::key).toList();
  }

  /** Returns the number of bytes of object content that the server has sent. */
  public long bytesFetched() {
    return bytesFetched.get();
  }

  int port() {
    return listener.getLocalPort();
  }

  void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        inBackground(() -> serve(client));
      }
    } catch (IOException closed) {
      // The gate has been closed.
    }
  }

  /** Forwards messages unchanged, because the signature covers their Host header. */
  private void serve(Socket socket) {
    try (socket;
        var client = new DefaultBHttpServerConnection(BUFFER);
        var server = new DefaultBHttpClientConnection(BUFFER)) {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(IDLE_MILLIS);
      client.bind(socket);
      var upstream = new Socket(InetAddress.getLoopbackAddress(), serverPort);
      upstream.setTcpNoDelay(true);
      server.bind(upstream);
      boolean open = true;
      while (open) {
        open = exchange(client, server);
      }
    } catch (IOException | HttpException | InterruptedException hungUp) {
      // Either side may close a connection, and a client then makes another.
    }
  }

  private boolean exchange(DefaultBHttpServerConnection client, DefaultBHttpClientConnection server)
      throws IOException, HttpException, InterruptedException {
    HttpRequest message = receive(client);
    Request request = describe(message);
    requests.add(request);
    Outcome outcome = outcomes.apply(request);
    if (!delay.isZero()) {
      Thread.sleep(delay.toMillis());
    }
    if (outcome == Transit.DROP_CONNECTION) {
      return false;
    }
    HttpResponse response =
        outcome instanceof ErrorResponse error ? respond(error) : forward(message, request, server);
    boolean hasBody = request.kind != Kind.HEAD && response.getEntity() != null;
    if (hasBody && request.kind == Kind.GET && response.getStatusLine().getStatusCode() < 300) {
      bytesFetched.addAndGet(response.getEntity().getContentLength());
    }
    boolean isTruncated = hasBody && outcome == Transit.TRUNCATE_BODY;
    if (isTruncated) {
      byte[] body = EntityUtils.toByteArray(response.getEntity());
      setBody(response, body);
      response.setEntity(new ByteArrayEntity(body, 0, body.length / 2));
    }
    client.sendResponseHeader(response);
    if (hasBody) {
      client.sendResponseEntity(response);
    }
    client.flush();
    return !isTruncated && !response.containsHeader("Connection");
  }

  private static HttpRequest receive(DefaultBHttpServerConnection client)
      throws IOException, HttpException {
    HttpRequest message = client.receiveRequestHeader();
    if (message instanceof HttpEntityEnclosingRequest upload) {
      if (upload.expectContinue()) {
        upload.removeHeaders("Expect");
        client.sendResponseHeader(new BasicHttpResponse(HttpVersion.HTTP_1_1, 100, "Continue"));
        client.flush();
      }
      client.receiveRequestEntity(upload);
      upload.setEntity(new ByteArrayEntity(EntityUtils.toByteArray(upload.getEntity())));
    }
    return message;
  }

  private static HttpResponse forward(
      HttpRequest message, Request request, DefaultBHttpClientConnection server)
      throws IOException, HttpException {
    server.sendRequestHeader(message);
    if (message instanceof HttpEntityEnclosingRequest upload) {
      server.sendRequestEntity(upload);
    }
    server.flush();
    HttpResponse response = server.receiveResponseHeader();
    int status = response.getStatusLine().getStatusCode();
    if (request.kind != Kind.HEAD && status != 204 && status != 304) {
      server.receiveResponseEntity(response);
    }
    return response;
  }

  private static HttpResponse respond(ErrorResponse error) {
    var response = new BasicHttpResponse(HttpVersion.HTTP_1_1, error.status, "Refused");
    String xml =
        "<Error><Code>" + error.code + "</Code><Message>" + error.message + "</Message></Error>";
    response.setHeader("Content-Type", "application/xml");
    setBody(response, xml.getBytes(UTF_8));
    return response;
  }

  private static void setBody(HttpResponse response, byte[] body) {
    response.removeHeaders("Transfer-Encoding");
    response.setHeader("Content-Length", Integer.toString(body.length));
    response.setEntity(new ByteArrayEntity(body));
  }

  private static Request describe(HttpRequest message) {
    var uri = URI.create(message.getRequestLine().getUri());
    String key = uri.getPath().replaceFirst("^/[^/]*/?", "");
    Header header = message.getFirstHeader("Authorization");
    String authorization = header == null ? "" : header.getValue();
    return switch (message.getRequestLine().getMethod()) {
      case "HEAD" -> new Request(Kind.HEAD, key, authorization);
      case "GET" ->
          key.isEmpty()
              ? new Request(Kind.LIST, prefix(uri), authorization)
              : new Request(Kind.GET, key, authorization);
      default -> new Request(Kind.WRITE, key, authorization);
    };
  }

  private static String prefix(URI uri) {
    Matcher prefix =
        Pattern.compile("(?:^|&)prefix=([^&]*)").matcher(String.valueOf(uri.getQuery()));
    return prefix.find() ? prefix.group(1) : "";
  }

  private static void inBackground(Runnable work) {
    var thread = new Thread(work, "s3-gate");
    thread.setDaemon(true);
    thread.start();
  }
}
