package io.esqlfed.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.EsqlfedException;
import io.esqlfed.catalog.access.Permissions;
import io.esqlfed.catalog.access.StoredKey;
import io.esqlfed.catalog.store.ApiKeyStore;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Holds the text of a key. That of a named key is its name and its secret, joined by a colon and in
 * Base64, as Elasticsearch's clients encode a key's id and secret.
 */
public final class ApiKey {
  private static final int RANDOM_BYTES = 24;
  private static final Pattern HEADER = Pattern.compile("(?i:ApiKey) +([!-~]+)");

  private final String text;

  public ApiKey(String text) {
    if (!text.matches("[!-~]+")) {
      throw new EsqlfedException("--api-key must be printable ASCII with no spaces, and not empty");
    }
    this.text = text;
  }

  public static ApiKey random() {
    byte[] bytes = new byte[RANDOM_BYTES];
    new SecureRandom().nextBytes(bytes);
    return new ApiKey(Base64.getUrlEncoder().encodeToString(bytes));
  }

  /** Stores a new named key. Its text cannot be had again. */
  public static ApiKey create(ApiKeyStore store, String name, Permissions permissions) {
    String secret = random().text;
    store.create(name, StoredKey.of(secret, permissions));
    return new ApiKey(Base64.getEncoder().encodeToString((name + ":" + secret).getBytes(UTF_8)));
  }

  static Optional<ApiKey> inHeader(String authorization) {
    Matcher presented = HEADER.matcher(authorization.strip());
    return presented.matches() ? Optional.of(new ApiKey(presented.group(1))) : Optional.empty();
  }

  public String text() {
    return text;
  }

  /**
   * Returns what this key may do, if it is the server's own or is stored. No comparison's time
   * reveals a secret.
   */
  Optional<Permissions> permissions(ApiKey servers, ApiKeyStore store) {
    if (MessageDigest.isEqual(text.getBytes(UTF_8), servers.text.getBytes(UTF_8))) {
      return Optional.of(Permissions.ALL);
    }
    String[] nameAndSecret = decoded().split(":", 2);
    return nameAndSecret.length < 2
        ? Optional.empty()
        : store
            .find(nameAndSecret[0])
            .filter(stored -> stored.hasSecret(nameAndSecret[1]))
            .map(StoredKey::permissions);
  }

  private String decoded() {
    try {
      return new String(Base64.getDecoder().decode(text), UTF_8);
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }
}
