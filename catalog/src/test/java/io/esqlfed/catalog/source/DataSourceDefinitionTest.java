package io.esqlfed.catalog.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.SettingException;
import io.esqlfed.storage.s3.S3Access;
import io.esqlfed.storage.s3.S3Credentials.Ambient;
import io.esqlfed.storage.s3.S3Credentials.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataSourceDefinitionTest {
  private static final String KEYS = "access_key=the-id secret_key=the-secret";
  private static final String ROLE = "role_arn=arn:aws:iam::1:role/r";
  private static final DatasetDefinition DATASET =
      DatasetDefinition.of(Map.of("resource", "s3://b/k"));

  @TempDir Path folder;
  private Keyring keyring;

  @BeforeEach
  void makeKey() {
    Keyring.createKeyFile(folder.resolve("key"));
    keyring = new Keyring(folder.resolve("key"));
  }

  /** Parses space-separated {@code key=value} pairs. A key alone becomes a JSON null. */
  private static ObjectNode json(String settings) {
    ObjectNode json = Json.object().put("type", "s3");
    for (String setting : settings.split(" ", -1)) {
      String[] parts = setting.split("=", 2);
      json.withObject("/settings").put(parts[0], parts.length == 2 ? parts[1] : null);
    }
    return json;
  }

  private DataSourceDefinition define(String settings) {
    return DataSourceDefinition.define(json(settings), Optional.empty(), keyring, Author.DRIVER);
  }

  private DataSourceDefinition update(String before, String after) {
    return DataSourceDefinition.define(
        json(after), Optional.of(define(before)), keyring, Author.REMOTE);
  }

  private S3Access access(DataSourceDefinition definition) {
    return definition.accessFor("lake", DATASET, keyring);
  }

  @Test
  void theSettingsSelectTheCredentials() {
    assertThat(access(define("auth=auto")).credentials()).isEqualTo(Ambient.CLUSTER);
    assertThat(access(define("auth=Anonymous")).credentials()).isEqualTo(Ambient.ANONYMOUS);
    assertThat(access(define("auth=managed_identity")).credentials())
        .isEqualTo(Ambient.MANAGED_IDENTITY);
    assertThat(access(define(KEYS + " session_token=t")).credentials())
        .isEqualTo(new Keys("the-id", "the-secret", "t"));
    assertThat(access(define(ROLE)).credentials()).isInstanceOf(WebIdentity.class);
  }

  @ParameterizedTest
  @CsvSource({
    "auth=auto,",
    "endpoint=store.test, true",
    "addressing_style=path, true",
    "endpoint=store.test addressing_style=virtual_hosted, false"
  })
  void anEndpointImpliesPathStyle(String settings, Boolean pathStyle) {
    assertThat(access(define(settings)).pathStyle()).isEqualTo(pathStyle);
  }

  @ParameterizedTest
  @CsvSource({
    "auth=auto,, , https://sts.us-east-1.amazonaws.com",
    "region=eu-west-1,, eu-west-1, https://sts.eu-west-1.amazonaws.com",
    "region=eu-west-1, cn-north-1, cn-north-1, https://sts.cn-north-1.amazonaws.com.cn",
    "region=eusc-de-east-1,, eusc-de-east-1, https://sts.eusc-de-east-1.amazonaws.eu",
    "sts_region=us-west-2, eu-west-2, eu-west-2, https://sts.us-west-2.amazonaws.com",
    "sts_endpoint=sts.test:8443,, , https://sts.test:8443"
  })
  void regionsFallBackInOrder(String settings, String datasetRegion, String region, String sts) {
    DatasetDefinition dataset =
        DATASET.changed(Collections.singletonMap("region", datasetRegion), Set.of());

    S3Access access = define(ROLE + " " + settings).accessFor("lake", dataset, keyring);

    assertThat(access.region()).isEqualTo(region);
    assertThat(((WebIdentity) access.credentials()).endpoint()).hasToString(sts);
  }

  @ParameterizedTest
  @CsvSource({
    "access_key=the-id, secret_key",
    "session_token=the-secret, access_key",
    "auth=static_credentials, access_key",
    "auth=anonymous " + KEYS + ", access_key",
    "auth=managed_identity " + ROLE + ", role_arn",
    "auth=federated_identity, role_arn",
    "token_file=/t, role_arn",
    KEYS + " " + ROLE + ", role_arn",
    "auth=password, auth",
    "secretkey=the-secret, secretkey",
    "endpoint=ftp://store.test, endpoint",
    "endpoint=https://me:the-secret@store.test, endpoint",
    "access_key=the-id secret_key=env:the-secret, secret_key",
    "access_key=the-id secret_key=::es_redacted::, secret_key",
    "access_key=the-id secret_key=*********(redacted), secret_key"
  })
  void refusesByKeyWithoutShowingASecret(String settings, String key) {
    SettingException refusal = catchThrowableOfType(SettingException.class, () -> define(settings));

    assertThat(refusal)
        .hasMessageContaining(key)
        .hasMessageNotContainingAny("the-id", "the-secret");
    assertThat(refusal.keys()).contains(key);
  }

  @Test
  void refusesAnotherType() {
    assertThatThrownBy(
            () ->
                DataSourceDefinition.define(
                    Json.object().put("type", "gcs"), Optional.empty(), keyring, Author.REMOTE))
        .hasMessageContainingAll("type", "gcs");
  }

  @Test
  void secretsAreStoredEncryptedAndShownRedacted() {
    DataSourceDefinition definition = define(KEYS);

    assertThat(definition.toStoredJson().toString())
        .doesNotContain("the-id", "the-secret")
        .isNotEqualTo(define(KEYS).toStoredJson().toString());
    assertThat(definition.toJson())
        .isEqualTo(json("access_key=::es_redacted:: secret_key=::es_redacted::"));
  }

  @Test
  void anUpdateKeepsTheSecretsThatItLeavesOutOrSendsRedacted() {
    assertThat(access(update(KEYS, "region=eu-west-1")).credentials())
        .isEqualTo(new Keys("the-id", "the-secret", null));
    assertThat(
            access(
                    update(
                        KEYS + " session_token=t",
                        "access_key=::es_redacted:: secret_key=new session_token"))
                .credentials())
        .isEqualTo(new Keys("the-id", "new", null));
  }

  @Test
  void secretsDoNotFollowANewEndpointOrAuth() {
    assertThat(update(KEYS, "endpoint=other.test").toJson()).isEqualTo(json("endpoint=other.test"));
    assertThat(update(KEYS, "auth=anonymous").toJson()).isEqualTo(json("auth=anonymous"));
    assertThatThrownBy(
            () ->
                update(
                    KEYS,
                    "endpoint=other.test access_key=::es_redacted:: secret_key=::es_redacted::"))
        .hasMessageContaining("no secret to keep");
  }

  @Test
  void aSecretDecryptsOnlyWithItsKeyAndBesideItsEndpoint() {
    ObjectNode edited = define(KEYS).toStoredJson();
    edited.withObject("/settings").put("endpoint", "other.test");
    Keyring.createKeyFile(folder.resolve("other"));

    assertThatThrownBy(() -> access(DataSourceDefinition.fromStoredJson(edited)))
        .hasMessageContaining("cannot be decrypted");
    assertThatThrownBy(
            () -> define(KEYS).accessFor("lake", DATASET, new Keyring(folder.resolve("other"))))
        .hasMessageContainingAll("access_key of data source 'lake'", "another key");
  }

  @Test
  void aMissingKeyFileIsNotTakenForAWrongKey() {
    assertThatThrownBy(
            () -> define(KEYS).accessFor("lake", DATASET, new Keyring(folder.resolve("absent"))))
        .hasMessageContaining("Cannot read key_file");
  }

  @Test
  void withoutAKeyOnlyTheEnvironmentCanHoldASecret() {
    keyring = new Keyring(null);

    assertThatThrownBy(() -> define(KEYS)).hasMessageContainingAll("key_file", "env:NAME");
    assertThat(access(define("access_key=env:PATH secret_key=env:PATH")).credentials())
        .isEqualTo(new Keys(System.getenv("PATH"), System.getenv("PATH"), null));
    assertThatThrownBy(() -> access(define("access_key=env:ESQLFED_UNSET secret_key=env:PATH")))
        .hasMessageContainingAll("ESQLFED_UNSET", "not set");
  }

  @Test
  void aRemoteCallerCannotUseTheEnvironment() {
    assertThatThrownBy(() -> update(KEYS, "secret_key=env:PATH"))
        .hasMessageContainingAll("secret_key", "env:NAME");
  }

  @Test
  void aKeyFileIsPrivateAndNeverReplaced() throws IOException {
    Path key = folder.resolve("key");
    String before = Files.readString(key);

    Keyring.createKeyFile(key);

    assertThat(key).hasContent(before);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
        .isEqualTo("rw-------");
  }

  @Test
  void aShortKeyIsRefused() throws IOException {
    Files.writeString(folder.resolve("key"), "hunter2\n");

    assertThatThrownBy(() -> define(KEYS)).hasMessageContainingAll("key_file", "too short");
  }
}
