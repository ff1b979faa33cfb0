package io.esqlfed.setting;

import io.esqlfed.EsqlfedException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reports that a definition is invalid because of the settings or fields in {@link #keys}. */
public final class SettingException extends EsqlfedException {
  private static final long serialVersionUID = 1L;

  private final List<String> keys;

  public SettingException(String message, String... keys) {
    super(message);
    this.keys = List.of(keys);
  }

  public SettingException(String message, Setting<?>... settings) {
    this(message, Arrays.stream(settings).map(Setting::key).toArray(String[]::new));
  }

  /** Returns one error that has a line for each of several, or the only one. */
  static SettingException of(List<SettingException> errors) {
    return errors.size() == 1
        ? errors.get(0)
        : new SettingException(
            errors.stream()
                .map(error -> "\n- " + error.getMessage())
                .collect(Collectors.joining("", errors.size() + " options are wrong:", "")),
            errors.stream().flatMap(error -> error.keys.stream()).toArray(String[]::new));
  }

  /** Runs another package's parser, and reports its error as an error in {@code key}. */
  public static <T> T attributeTo(String key, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (EsqlfedException e) {
      String reason = String.valueOf(e.getMessage());
      throw new SettingException(reason.contains(key) ? reason : "Bad " + key + ": " + reason, key);
    }
  }

  public static void check(String key, Runnable check) {
    attributeTo(
        key,
        () -> {
          check.run();
          return key;
        });
  }

  /** Returns every setting or top-level field involved, the one most likely at fault first. */
  public List<String> keys() {
    return keys;
  }
}
