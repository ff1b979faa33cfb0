package io.esqlfed.catalog.source;

import static io.esqlfed.catalog.source.SourceSettings.ACCESS_KEY;
import static io.esqlfed.catalog.source.SourceSettings.ADDRESSING_STYLE;
import static io.esqlfed.catalog.source.SourceSettings.ENDPOINT;
import static io.esqlfed.catalog.source.SourceSettings.REGION;
import static io.esqlfed.catalog.source.SourceSettings.SECRETS;
import static io.esqlfed.catalog.source.SourceSettings.SECRET_KEY;
import static io.esqlfed.catalog.source.SourceSettings.SESSION_TOKEN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.Setting;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.SettingValues;
import io.esqlfed.setting.UserText;
import io.esqlfed.storage.s3.S3Access;
import io.esqlfed.storage.s3.S3Credentials;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes how to reach a store. It is validated, and holds secrets only in stored form. */
public final class DataSourceDefinition {
  /** Secrets are shown as this text. An update that sends it back keeps the secret. */
  static final String REDACTED = "::es_redacted::";

  public static final String TYPE = "s3";

  private static final List<String> FIELDS = List.of("type", "description", "settings");

  private final @Nullable String description;
  private final SettingValues settings;

  private DataSourceDefinition(JsonNode json) {
    String type = Json.text(json, "type").orElse("");
    if (!type.equalsIgnoreCase(TYPE)) {
      throw new SettingException(
          "A data source's type must be '%s'; got '%s'".formatted(TYPE, UserText.shown(type)),
          "type");
    }
    description = Json.description(json).orElse(null);
    settings = SettingValues.of(json, SourceSettings.ALL);
    new AuthRules(settings).check();
  }

  public static DataSourceDefinition fromStoredJson(JsonNode json) {
    var stored = new DataSourceDefinition(Json.fields("data source", json, FIELDS));
    for (Setting<String> secret : SECRETS) {
      if (!stored.settings.find(secret).map(Secrets::isStoredForm).orElse(true)) {
        throw new SettingException(secret + " is neither encrypted nor env:NAME", secret);
      }
    }
    return stored;
  }

  /**
   * Checks what a user gave, and encrypts its secrets.
   *
   * @param previous is the definition being replaced. A secret that is left out or {@link
   *     #REDACTED} is taken from it, unless the endpoint or the authentication method has changed;
   *     a JSON null drops it.
   */
  public static DataSourceDefinition define(
      JsonNode given, Optional<DataSourceDefinition> previous, Keyring keyring, Author author) {
    ObjectNode json = Json.fields("data source", given, FIELDS).deepCopy();
    SettingValues values = SettingValues.of(json, SourceSettings.ALL);
    Optional<SettingValues> inherited =
        previous.map(old -> old.settings).filter(old -> keepsSecrets(old, values));

    ObjectNode stored = SettingValues.objectIn(json);
    List<Setting<String>> fresh = new ArrayList<>();
    for (Setting<String> secret : SECRETS) {
      Optional<String> kept = inherited.flatMap(old -> old.find(secret));
      if (!stored.has(secret.key())) {
        kept.ifPresent(text -> stored.put(secret.key(), text));
      } else if (values.find(secret).equals(Optional.of(REDACTED))) {
        stored.put(secret.key(), kept.orElseThrow(() -> nothingToKeep(secret)));
      } else if (values.find(secret).filter(text -> text.contains(REDACTED)).isPresent()) {
        throw new SettingException(
            secret + " has other text joined to " + REDACTED + ". Give only the new secret",
            secret);
      } else if (values.isSet(secret)) {
        fresh.add(secret);
      }
    }
    // Mistakes in the settings are reported ahead of any trouble with the key.
    new AuthRules(SettingValues.of(json.set("settings", stored), SourceSettings.ALL)).check();
    var secrets = new Secrets(keyring, endpointText(values));
    for (Setting<String> secret : fresh) {
      stored.put(
          secret.key(), secrets.toStoredForm(secret, values.find(secret).orElseThrow(), author));
    }
    return new DataSourceDefinition(json);
  }

  private static boolean keepsSecrets(SettingValues old, SettingValues given) {
    Auth auth = new AuthRules(given).selected();
    return endpointText(old).equals(endpointText(given))
        && (auth == Auth.AUTO || auth == Auth.STATIC_CREDENTIALS);
  }

  private static SettingException nothingToKeep(Setting<String> secret) {
    return new SettingException(
        "Give %s again. There is no secret to keep: none is stored, or endpoint or auth has changed"
            .formatted(secret),
        secret);
  }

  /** Stored secrets are bound to the endpoint as it was written. */
  private static String endpointText(SettingValues values) {
    return values.asText().getOrDefault(ENDPOINT.key(), "");
  }

  /** Returns whether it reads with credentials that the cluster has, and not with its own. */
  public boolean usesClusterCredentials() {
    Auth auth = new AuthRules(settings).selected();
    return auth == Auth.AUTO || auth == Auth.MANAGED_IDENTITY;
  }

  /** Returns whether it sends a file's token to STS, which it does even if it names no file. */
  public boolean sendsToken() {
    return new AuthRules(settings).selected() == Auth.FEDERATED_IDENTITY;
  }

  /**
   * Returns whether it has taken over a secret from the other. Equal secrets are never encrypted
   * alike.
   */
  public boolean keepsSecretOf(DataSourceDefinition other) {
    return SECRETS.stream()
        .anyMatch(
            secret ->
                settings.isSet(secret)
                    && settings.find(secret).equals(other.settings.find(secret)));
  }

  /** Returns the definition with each secret replaced by {@link #REDACTED}. */
  public ObjectNode toJson() {
    ObjectNode shown = settings.toJson();
    SECRETS.stream().filter(settings::isSet).forEach(secret -> shown.put(secret.key(), REDACTED));
    return toStoredJson().set("settings", shown);
  }

  public ObjectNode toStoredJson() {
    ObjectNode json = Json.object().put("type", TYPE);
    if (description != null) {
      json.put("description", description);
    }
    return json.set("settings", settings.toJson());
  }

  /** Decrypts the secrets to read one dataset. Messages call this data source {@code name}. */
  public S3Access accessFor(String name, DatasetDefinition dataset, Keyring keyring) {
    Optional<String> region = dataset.find(Settings.REGION).or(() -> settings.find(REGION));
    Boolean pathStyle =
        switch (settings.get(ADDRESSING_STYLE)) {
          case AUTO -> settings.isSet(ENDPOINT) ? Boolean.TRUE : null;
          case PATH -> true;
          case VIRTUAL_HOSTED -> false;
        };
    S3Credentials credentials =
        switch (new AuthRules(settings).selected()) {
          case AUTO -> S3Credentials.Ambient.CLUSTER;
          case ANONYMOUS -> S3Credentials.Ambient.ANONYMOUS;
          case MANAGED_IDENTITY -> S3Credentials.Ambient.MANAGED_IDENTITY;
          case STATIC_CREDENTIALS -> keys(name, keyring);
          case FEDERATED_IDENTITY -> WebIdentity.of(settings, region);
        };
    String endpoint = settings.find(ENDPOINT).map(URI::toString).orElse(null);
    return new S3Access(endpoint, pathStyle, region.orElse(null), credentials);
  }

  private S3Credentials.Keys keys(String name, Keyring keyring) {
    var secrets = new Secrets(keyring, endpointText(settings));
    Function<Setting<String>, Optional<String>> reveal =
        secret -> settings.find(secret).map(stored -> secrets.reveal(name, secret, stored));
    return new S3Credentials.Keys(
        reveal.apply(ACCESS_KEY).orElseThrow(),
        reveal.apply(SECRET_KEY).orElseThrow(),
        reveal.apply(SESSION_TOKEN).orElse(null));
  }

  @Override
  public String toString() {
    return toJson().toString();
  }
}
