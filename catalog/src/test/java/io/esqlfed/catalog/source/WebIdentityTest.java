package io.esqlfed.catalog.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.storage.s3.S3Credentials.Keys;
import io.esqlfed.storage.s3.S3Credentials.TemporaryKeys;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebIdentityTest {
  private static final String ROLE = "arn:aws:iam::1:role/a&b=c";

  @TempDir Path folder;
  private Path tokenFile;
  private StandInSts sts;
  private WebIdentity identity;

  @BeforeEach
  void start() throws IOException {
    sts = new StandInSts();
    tokenFile = Files.writeString(folder.resolve("token"), "first+token\n");
    identity = new WebIdentity(URI.create(sts.endpoint()), ROLE, "nightly", tokenFile.toString());
  }

  @AfterEach
  void stop() {
    sts.close();
  }

  @Test
  void exchangesTheTokenInOneCall() {
    Keys keys = new Keys("id", "se/cr+et", "session==");
    sts.grant(keys, Duration.ofHours(1));

    TemporaryKeys fetched = identity.fetch();

    assertThat(fetched.keys()).isEqualTo(keys);
    assertThat(Duration.between(Instant.now(), fetched.expiry()))
        .isBetween(Duration.ofMinutes(50), Duration.ofHours(1));
    assertThat(sts.calls())
        .containsExactly(
            Map.of(
                "Action",
                "AssumeRoleWithWebIdentity",
                "Version",
                "2011-06-15",
                "RoleArn",
                ROLE,
                "RoleSessionName",
                "nightly",
                "WebIdentityToken",
                "first+token"));
  }

  @Test
  void readsARotatedToken() throws IOException {
    sts.grant(new Keys("id", "secret", "session"), Duration.ofHours(1));
    identity.fetch();
    Files.writeString(tokenFile, "second");

    identity.fetch();

    assertThat(sts.calls())
        .extracting(call -> call.get("WebIdentityToken"))
        .containsExactly("first+token", "second");
  }

  @ParameterizedTest
  @CsvSource({
    "400, <ErrorResponse><Error><Code>ExpiredToken</Code><Message>first+token is old</Message></Error></ErrorResponse>, ExpiredToken",
    "502, Bad gateway, HTTP 502",
    "200, <html/>, has no AccessKeyId"
  })
  void aFailureSaysWhyAndHidesTheToken(int status, String body, String words) {
    sts.respond(status, body);

    assertThatThrownBy(identity::fetch)
        .hasMessageContainingAll(sts.endpoint(), words)
        .hasMessageNotContaining("first+token");
  }

  @Test
  void transientFaultsAreRetriedAndARefusalIsNot() {
    Keys keys = new Keys("id", "secret", "session");
    sts.grant(keys, Duration.ofHours(1));
    sts.failOnce(503, "");
    sts.failOnce(400, "<Error><Code>Throttling</Code></Error>");
    sts.failOnce(400, "<Error><Code>IDPCommunicationError</Code></Error>");
    assertThat(identity.fetch().keys()).isEqualTo(keys);

    sts.failOnce(403, "<Error><Code>AccessDenied</Code></Error>");
    assertThatThrownBy(identity::fetch).hasMessageContaining("AccessDenied");
    assertThat(sts.calls()).hasSize(5);
  }

  @Test
  void namesAnUnreachableEndpointAndAMissingToken() throws IOException {
    sts.close();
    assertThatThrownBy(identity::fetch).hasMessageContainingAll("Cannot reach STS", "sts_endpoint");

    Files.delete(tokenFile);
    assertThatThrownBy(identity::fetch).hasMessageContainingAll("token_file", tokenFile.toString());
  }
}
