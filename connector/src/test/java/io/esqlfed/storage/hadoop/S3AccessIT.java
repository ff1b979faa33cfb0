package io.esqlfed.storage.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.DeniedException;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.S3Gate;
import io.esqlfed.storage.S3Gate.ErrorResponse;
import io.esqlfed.storage.S3Gate.Kind;
import io.esqlfed.storage.S3Gate.Transit;
import io.esqlfed.storage.S3Server;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StorageErrors;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.s3.S3Access;
import io.esqlfed.storage.s3.S3Credentials;
import io.esqlfed.storage.s3.S3Credentials.Keys;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which credentials and settings a request carries, and the message for each S3 error. */
class S3AccessIT {
  private static final S3Server S3 = S3Server.shared();
  private static final String BUCKET = S3.newBucket();
  private static final String FOLDER = "s3://" + BUCKET + "/d/";
  private static final Keys RIGHT =
      new Keys(S3Server.MAIN.accessKey(), S3Server.MAIN.secretKey(), null);

  static {
    S3.put(BUCKET, "d/a.csv", "n\n1\n");
  }

  @AfterEach
  void resetGate() {
    S3.gate().reset();
  }

  @Test
  void aWrongKeyFailsAfterARightOneHasReadAndIsNotShown() throws IOException {
    assertThat(read(source(RIGHT), FOLDER)).isEqualTo("n\n1\n");

    assertThatThrownBy(() -> read(source(new Keys(RIGHT.accessKey(), "mistyped", null)), FOLDER))
        .hasMessageContainingAll("denied when listing " + FOLDER, "SignatureDoesNotMatch")
        .extracting(ExceptionUtils::getStackTrace)
        .asString()
        .doesNotContain("mistyped", RIGHT.accessKey());
  }

  @Test
  void aDataSourceOutranksTheClustersSettingsForTheBucket() throws IOException {
    var cluster = new Configuration();
    String bucket = "fs.s3a.bucket." + BUCKET + ".";
    cluster.set(bucket + "endpoint", S3.endpoint() + "/elsewhere");
    cluster.set(bucket + "access.key", "the-clusters");
    cluster.set(bucket + "fs.s3a.secret.key", "the-clusters");
    cluster.set(
        bucket + "aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider");
    cluster.set("fs.s3.impl", "com.example.TheClustersOwn");

    assertThat(
            read(
                HadoopStorage.of(cluster, new S3Access(S3.endpoint(), true, "eu-west-2", RIGHT)),
                FOLDER))
        .isEqualTo("n\n1\n");
    assertThat(S3.gate().requests())
        .allMatch(request -> request.authorization().contains("/eu-west-2/"));
  }

  @Test
  void anonymousAccessSendsNoneOfTheClustersKeys() throws IOException {
    String open = S3.newPublicBucket();
    S3.put(open, "a.csv", "open");
    var access = new S3Access(null, null, null, S3Credentials.Ambient.ANONYMOUS);

    assertThat(read(HadoopStorage.of(S3.configuration(), access), "s3://" + open + "/"))
        .isEqualTo("open");
    assertThat(S3.gate().requests()).allMatch(request -> request.authorization().isEmpty());
  }

  @Test
  void renewableKeysAreFetchedAgainOnlyWhenTheyRunOut() throws IOException {
    var keys = new ExpiredAtFirst(new AtomicInteger());

    for (int i = 0; i < 3; i++) {
      assertThat(read(source(keys), FOLDER)).isEqualTo("n\n1\n");
    }

    assertThat(keys.fetches).hasValue(2);
  }

  @ParameterizedTest
  @CsvSource({
    "LIST, 403, AccessDenied, Access denied when listing, s3:ListBucket",
    "GET, 403, AccessDenied, Access denied when reading, s3:GetObject",
    "GET, 403, InvalidObjectState, a.csv is archived, Restore",
    "LIST, 301, PermanentRedirect, Wrong region, Set region",
    "LIST, 400, AuthorizationHeaderMalformed, Wrong region, Set region"
  })
  void eachRefusalHasItsOwnMessage(
      Kind kind, int status, String code, String cause, String advice) {
    S3.gate()
        .decide(request -> request.kind() == kind ? new ErrorResponse(status, code) : Transit.PASS);

    assertThatThrownBy(() -> read(source(RIGHT), FOLDER))
        .isInstanceOf(EsqlfedException.class)
        .hasMessageContainingAll(FOLDER, cause, advice);
  }

  @Test
  void aDenialKeepsS3sOwnReasonButNoKey() {
    String reason = " is not authorized to perform: kms:Decrypt on resource: key/1";
    var denial = new ErrorResponse(403, "AccessDenied", RIGHT.accessKey() + reason);
    S3.gate().decide(request -> request.kind() == Kind.GET ? denial : Transit.PASS);

    assertThatThrownBy(() -> read(source(RIGHT), FOLDER))
        .isInstanceOf(DeniedException.class)
        .hasMessageEndingWith("[redacted]" + reason + ".")
        .hasMessageNotContaining("s3:GetObject");
  }

  @ParameterizedTest
  @CsvSource({"LIST", "GET"})
  void aLasting503FailsAfterSixRounds(Kind kind) {
    // The SDK's own pauses within a round would only slow the test.
    Configuration cluster = S3.configuration();
    cluster.set("fs.s3a.attempts.maximum", "1");
    var refused = new AtomicInteger();
    S3.gate()
        .decide(
            request ->
                request.kind() == kind && refused.incrementAndGet() <= 13
                    ? S3Gate.Outcome.SLOW_DOWN
                    : Transit.PASS);

    assertThatThrownBy(() -> read(HadoopStorage.of(cluster, (String) null), FOLDER))
        .hasMessageContainingAll("503", FOLDER, "fs.s3a.retry.throttle.limit=10");
    assertThat(refused).hasValueBetween(6, 12);
  }

  @Test
  void aDataSourceReadsThroughTheShadedS3AWhereOnlyThatLoads() throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(
        new ClassLoader(usual) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals("org.apache.hadoop.fs.s3a.S3AFileSystem")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        });
    try {
      var access = new S3Access(S3.endpoint(), true, "ap-south-1", RIGHT);
      HadoopStorage storage = HadoopStorage.of(new Configuration(), access);

      assertThat(read(storage, FOLDER)).isEqualTo("n\n1\n");
      assertThat(
              storage.<String>run(
                  StorageErrors.Action.READING,
                  FOLDER,
                  (client, path) -> client.fileSystem().getClass().getName()))
          .startsWith("shaded.databricks.");
      assertThat(S3.gate().keys(Kind.HEAD)).isEmpty();
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Test
  void aWrongRegionIsReportedForAFileNamedExactly() {
    S3.gate().decide(request -> new ErrorResponse(400, "AuthorizationHeaderMalformed"));

    assertThatThrownBy(() -> source(RIGHT).find(FOLDER + "a.csv"))
        .hasMessageContaining("Wrong region");
  }

  @Test
  void aMissingBucketIsNotAnEmptyFolder() {
    assertThatThrownBy(() -> read(source(RIGHT), "s3://absent/d/"))
        .hasMessageStartingWith("No such bucket: absent");
    assertThatThrownBy(() -> source(RIGHT).find("s3://absent/a.csv"))
        .hasMessageStartingWith("No such bucket: absent");
  }

  @Test
  void anEndpointThatIsDownIsUnreachable() throws IOException {
    int port;
    try (var closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = closed.getLocalPort();
    }
    var impatient = new Configuration();
    impatient.set("fs.s3a.retry.limit", "0");
    impatient.set("fs.s3a.attempts.maximum", "1");
    var access = new S3Access("http://127.0.0.1:" + port, true, "us-east-1", RIGHT);

    assertThatThrownBy(() -> read(HadoopStorage.of(impatient, access), FOLDER))
        .hasMessageContainingAll("unreachable", "127.0.0.1:" + port);
  }

  @Test
  void missingS3ClassesAreToldApart() {
    Configuration cluster = S3.configuration();
    cluster.set("fs.s3.impl", "org.apache.hadoop.fs.s3a.NotOnTheClasspath");

    assertThatThrownBy(() -> read(HadoopStorage.of(cluster, (String) null), FOLDER))
        .hasMessageContainingAll("missing from the classpath", "org.apache.hadoop:hadoop-aws:3.");
  }

  @Test
  void aSettingCannotPullInTheEnvironment() {
    assertThatThrownBy(() -> read(source(new Keys("${env.HOME}", "x", null)), FOLDER))
        .hasMessageContaining("may not hold");
    assertThat(S3.gate().requests()).isEmpty();
  }

  private static Storage source(S3Credentials credentials) {
    return HadoopStorage.of(
        new Configuration(), new S3Access(S3.endpoint(), true, "us-east-1", credentials));
  }

  private static String read(Storage storage, String folder) throws IOException {
    List<Entry> entries = new ArrayList<>();
    storage.list(folder, entries::add);
    try (FileBytes bytes = storage.open((StoredFile) entries.get(0))) {
      return new String(bytes.stream(0, bytes.length()).readAllBytes(), UTF_8);
    }
  }

  private record ExpiredAtFirst(AtomicInteger fetches) implements S3Credentials.Renewable {
    @Override
    public String identity() {
      return "expired at first";
    }

    @Override
    public S3Credentials.TemporaryKeys fetch() {
      Instant expiry =
          fetches.incrementAndGet() == 1 ? Instant.now() : Instant.now().plusSeconds(3600);
      return new S3Credentials.TemporaryKeys(
          new Keys(RIGHT.accessKey(), RIGHT.secretKey(), "token"), expiry);
    }
  }
}
