package io.esqlfed.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.EsqlfedException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds the secret that every call must present. */
public final class ApiKey {
  private static final int RANDOM_BYTES = 24;
  private static final Pattern HEADER = Pattern.compile("(?i:ApiKey) +(\\S+)");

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

  public String text() {
    return text;
  }

  /** The time taken depends only on the length of the presented key, so it reveals nothing. */
  boolean accepts(String authorization) {
    Matcher presented = HEADER.matcher(authorization.strip());
    return presented.matches()
        && MessageDigest.isEqual(presented.group(1).getBytes(UTF_8), text.getBytes(UTF_8));
  }
}
