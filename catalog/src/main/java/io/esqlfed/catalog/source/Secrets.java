package io.esqlfed.catalog.source;

import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Setting;
import io.esqlfed.setting.SettingException;
import java.util.regex.Pattern;

/**
 * Stores one data source's secrets, either encrypted or as the name of an environment variable. A
 * secret decrypts only with the endpoint that it was given for, which is empty if none is set.
 */
record Secrets(Keyring keyring, String endpoint) {
  private static final String ENVIRONMENT = "env:";
  private static final String ENCRYPTED = "aes-gcm:";
  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  static boolean isStoredForm(String text) {
    return text.startsWith(ENVIRONMENT) || text.startsWith(ENCRYPTED);
  }

  String toStoredForm(Setting<String> setting, String given, Author author) {
    if (!given.startsWith(ENVIRONMENT)) {
      return ENCRYPTED + keyring.encrypt(setting.key(), given, purpose(setting));
    }
    if (author == Author.REMOTE) {
      throw new SettingException(
          setting + " cannot be given as env:NAME over HTTP. Give the secret itself, or use SQL",
          setting);
    }
    if (!VARIABLE.matcher(given.substring(ENVIRONMENT.length())).matches()) {
      throw new SettingException(
          setting
              + " starts with env:, which must be followed by the name of an environment variable",
          setting);
    }
    return given;
  }

  String reveal(String dataSource, Setting<String> setting, String stored) {
    String what = "%s of data source '%s'".formatted(setting, dataSource);
    if (stored.startsWith(ENCRYPTED)) {
      return keyring.decrypt(what, stored.substring(ENCRYPTED.length()), purpose(setting));
    }
    String variable = stored.substring(ENVIRONMENT.length());
    String secret = System.getenv(variable);
    if (secret == null || secret.isEmpty()) {
      throw new EsqlfedException(
          "%s comes from the environment variable %s, which is not set on the driver"
              .formatted(what, variable));
    }
    return secret;
  }

  private String purpose(Setting<String> setting) {
    return setting.key() + "\n" + endpoint;
  }
}
