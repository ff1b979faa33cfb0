package io.esqlfed.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * Runs S3Proxy as a separate process on loopback, with its objects in memory. Clients reach it
 * through an {@link S3Gate}. Fixtures go in directly, so they are neither counted nor disturbed.
 */
public final class S3Server implements AutoCloseable {
  /** Holds keys that the server accepts. Each account sees only its own buckets. */
  public record Account(String accessKey, String secretKey) {}

  public static final Account MAIN = new Account("main-access-id", "main-dummy-secret");
  public static final Account OTHER = new Account("other-access-id", "other-dummy-secret");

  private static final Path JAR =
      Path.of(System.getProperty("s3proxy.jar", "target/tools/s3proxy.jar"));
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private static S3Server shared;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Map<String, Account> owners = Collections.synchronizedMap(new HashMap<>());
  private final AtomicInteger buckets = new AtomicInteger();
  private final Path folder;
  private final int port;
  private final Process process;
  private final S3Gate gate;

  private S3Server(List<String> jvmOptions) throws IOException, InterruptedException {
    folder = Files.createTempDirectory("s3proxy");
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-XX:+UseSerialGC", "-DLOG_LEVEL=warn", "-jar", JAR.toString()));
    // Anonymous requests go to the last account.
    command.addAll(List.of("--properties", configure(OTHER), "--properties", configure(MAIN)));
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    gate = new S3Gate(port);
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    awaitPort();
  }

  /** Starts a server that is not shared, such as a benchmark needs. */
  public static S3Server start() {
    return start(List.of());
  }

  /** Returns the server that a JVM's tests share, with its gate reset. It ends with the JVM. */
  public static synchronized S3Server shared() {
    if (shared == null) {
      shared = start(List.of("-XX:TieredStopAtLevel=1"));
    }
    shared.gate.reset();
    return shared;
  }

  public S3Gate gate() {
    return gate;
  }

  public String endpoint() {
    return "http://127.0.0.1:" + gate.port();
  }

  /** Returns the settings that a cluster needs to use this server as {@link #MAIN}. */
  public Map<String, String> hadoopSettings() {
    return Map.of(
        "fs.s3a.endpoint", endpoint(),
        "fs.s3a.endpoint.region", "us-east-1",
        "fs.s3a.path.style.access", "true",
        "fs.s3a.paging.maximum", "1000",
        "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key", MAIN.accessKey,
        "fs.s3a.secret.key", MAIN.secretKey);
  }

  public Configuration configuration() {
    var conf = new Configuration();
    hadoopSettings().forEach(conf::set);
    return conf;
  }

  /** Creates a bucket that belongs to {@link #MAIN}, and returns its name. */
  public String newBucket() {
    return newBucket(MAIN);
  }

  public String newBucket(Account owner) {
    return newBucket(owner, "bucket-");
  }

  /** Makes a bucket that anyone may list and read. */
  public String newPublicBucket() {
    return newBucket(MAIN, "public-");
  }

  private String newBucket(Account owner, String prefix) {
    String bucket = prefix + buckets.incrementAndGet();
    owners.put(bucket, owner);
    send("PUT", bucket, "", new byte[0]);
    return bucket;
  }

  public void put(String bucket, String key, String text) {
    put(bucket, key, text.getBytes(UTF_8));
  }

  public void put(String bucket, String key, byte[] content) {
    send("PUT", bucket, "/" + key, content);
  }

  /** Uploads a folder's files, each under the prefix and its relative path. */
  public void upload(String bucket, String prefix, Path tree) throws IOException {
    try (Stream<Path> paths = Files.walk(tree)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        put(bucket, prefix + tree.relativize(file), Files.readAllBytes(file));
      }
    }
  }

  public void delete(String bucket, String key) {
    send("DELETE", bucket, "/" + key, new byte[0]);
  }

  @Override
  public void close() {
    gate.close();
    process.destroyForcibly();
    FileUtils.deleteQuietly(folder.toFile());
  }

  private static S3Server start(List<String> jvmOptions) {
    try {
      return new S3Server(jvmOptions);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("Could not start " + JAR, e);
    }
  }

  private String configure(Account account) throws IOException {
    String properties =
        """
        s3proxy.endpoint=http://127.0.0.1:%d
        s3proxy.authorization=aws-v2-or-v4
        s3proxy.identity=%s
        s3proxy.credential=%s
        s3proxy.ignore-unknown-headers=true
        jclouds.provider=transient
        """
            .formatted(port, account.accessKey, account.secretKey);

    return Files.writeString(folder.resolve(account.accessKey), properties).toString();
  }

  private void awaitPort() throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException notYet) {
        if (!process.isAlive() || Instant.now().isAfter(deadline)) {
          throw new IOException(Files.readString(folder.resolve("log")), notYet);
        }
        Thread.sleep(25);
      }
    }
  }

  /** Signs with S3's simple signature version 2, so that fixtures need neither AWS SDK. */
  private void send(String method, String bucket, String path, byte[] body) {
    try {
      var uri =
          URI.create(
              new URI("http", null, "127.0.0.1", port, "/" + bucket + path, null, null)
                  .toASCIIString()
                  .replace("+", "%2B")
                  .replace(";", "%3B"));
      Account owner = owners.get(bucket);
      String acl = bucket.startsWith("public-") ? "public-read" : "private";
      String date = DATE.format(Instant.now());
      String signed =
          String.join(
              "\n", method, "", "", "", "x-amz-acl:" + acl, "x-amz-date:" + date, uri.getRawPath());
      byte[] signature = new HmacUtils(HmacAlgorithms.HMAC_SHA_1, owner.secretKey).hmac(signed);
      HttpRequest request =
          HttpRequest.newBuilder(uri)
              .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
              .header("x-amz-acl", acl)
              .header("x-amz-date", date)
              .header(
                  "Authorization",
                  "AWS " + owner.accessKey + ":" + Base64.getEncoder().encodeToString(signature))
              .build();
      HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() >= 300) {
        throw new IOException(response.body());
      }
    } catch (IOException | InterruptedException | URISyntaxException e) {
      throw new IllegalStateException(method + " " + bucket + path + " failed", e);
    }
  }
}
