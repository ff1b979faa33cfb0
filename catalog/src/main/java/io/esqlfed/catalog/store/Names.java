package io.esqlfed.catalog.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.UserText;
import java.util.Locale;
import java.util.Optional;

/** Validates names. A valid name is safe to use as a file name inside the store. */
public final class Names {
  // With ".json" this stays within the 255 bytes that file systems allow a name.
  private static final int MAX_BYTES = 240;
  private static final String FORBIDDEN = "\\/*?\"<>|,#:";

  private Names() {}

  static boolean isValid(String name) {
    return problem(name).isEmpty();
  }

  /** Throws a {@link SettingException} for the key {@code name} if the name is invalid. */
  public static void check(String kind, String name) {
    Optional<String> problem = problem(name);
    if (problem.isPresent()) {
      throw new SettingException(
          "Invalid %s name '%s': it %s".formatted(kind, UserText.shown(name), problem.get()),
          "name");
    }
  }

  private static Optional<String> problem(String name) {
    if (name.isEmpty() || name.equals(".") || name.equals("..")) {
      return Optional.of("must not be empty, '.' or '..'");
    }
    if (name.getBytes(UTF_8).length > MAX_BYTES) {
      return Optional.of("must be at most " + MAX_BYTES + " bytes long");
    }
    if (name.codePoints().anyMatch(Names::isForbidden)) {
      return Optional.of("must hold no space, control character or any of " + FORBIDDEN);
    }
    if ("-_+".indexOf(name.charAt(0)) >= 0) {
      return Optional.of("must not start with '-', '_' or '+'");
    }
    if (!name.equals(name.toLowerCase(Locale.ROOT))) {
      return Optional.of("must be lower case");
    }
    return Optional.empty();
  }

  private static boolean isForbidden(int c) {
    return FORBIDDEN.indexOf(c) >= 0
        || Character.isSpaceChar(c)
        || Character.isISOControl(c)
        || Character.getType(c) == Character.SURROGATE;
  }
}
