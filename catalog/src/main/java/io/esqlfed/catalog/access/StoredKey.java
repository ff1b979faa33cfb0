package io.esqlfed.catalog.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.SettingException;
import java.security.MessageDigest;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Holds a named key of the HTTP API, without its secret.
 *
 * @param sha256 is the secret's hash. The secret is long and random, so a slow hash would add
 *     nothing.
 */
public record StoredKey(String sha256, Permissions permissions) {
  private static final List<String> FIELDS =
      List.of("sha256", "datasets", "data_sources", "grants");

  public static StoredKey of(String secret, Permissions permissions) {
    return new StoredKey(DigestUtils.sha256Hex(secret), permissions);
  }

  public static StoredKey parse(JsonNode json) {
    Json.fields("key", json, FIELDS);
    return new StoredKey(
        Json.text(json, "sha256")
            .orElseThrow(() -> new SettingException("A key needs sha256", "sha256")),
        Permissions.parse(json));
  }

  public boolean hasSecret(String secret) {
    return MessageDigest.isEqual(
        DigestUtils.sha256Hex(secret).getBytes(UTF_8), sha256.getBytes(UTF_8));
  }

  public ObjectNode toJson() {
    return Json.object().put("sha256", sha256).setAll(permissions.toJson());
  }
}
