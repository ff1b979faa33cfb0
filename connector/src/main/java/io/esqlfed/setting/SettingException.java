package io.esqlfed.setting;

import io.esqlfed.EsqlfedException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A definition was refused because of the settings or fields that {@link #keys} names. */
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

  /** Runs another package's parser, and lays its refusal at the door of {@code key}. */
  public static <T> T attributeTo(String key, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (EsqlfedException e) {
      String reason = String.valueOf(e.getMessage());
      throw new SettingException(reason.contains(key) ? reason : "Bad " + key + ": " + reason, key);
    }
  }

  /** The same for a check that gives no value. */
  public static void check(String key, Runnable check) {
    attributeTo(
        key,
        () -> {
          check.run();
          return key;
        });
  }

  /** Every setting or top-level field involved, the one most likely at fault first. */
  public List<String> keys() {
    return keys;
  }
}
