package io.esqlfed.setting;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one declaration of a setting, from which checks, forms and the manual's test all work. */
public final class Setting<T> {
  private static final String AUTO = "auto";

  private final String key;
  private final Input<T> input;
  private final String help;
  private final @Nullable T defaultValue;
  private final String listedDefault;
  private final String whenUnset;
  private final Set<Format> formats;
  private final boolean advanced;
  private final boolean autoMeansUnset;

  private Setting(Builder<T> declared, String help) {
    this.key = declared.key;
    this.input = declared.input;
    this.help = help;
    this.defaultValue = declared.defaultValue;
    this.listedDefault = declared.listedDefault;
    this.whenUnset = declared.whenUnset;
    this.formats = Collections.unmodifiableSet(declared.formats);
    this.advanced = declared.advanced;
    this.autoMeansUnset = declared.autoMeansUnset;
  }

  public static <T> Builder<T> named(String key, Input<T> input) {
    return new Builder<>(key, input);
  }

  public String key() {
    return key;
  }

  public Input<T> input() {
    return input;
  }

  public String help() {
    return help;
  }

  /** Returns the text that a user can write to no effect, which is empty if there is none. */
  public String listedDefault() {
    return listedDefault;
  }

  /** Returns a clause that says what happens while no value is set, or empty text. */
  public String whenUnset() {
    return whenUnset;
  }

  /** The formats that have a use for this setting. */
  public Set<Format> formats() {
    return formats;
  }

  /** Whether few users need it, so that a form can fold it away. */
  public boolean isAdvanced() {
    return advanced;
  }

  @Override
  public String toString() {
    return key;
  }

  public T defaultValue() {
    if (defaultValue == null) {
      throw new IllegalStateException(key + " has no fixed default; use find");
    }
    return defaultValue;
  }

  /**
   * Returns the value that the text stands for, or nothing if the text leaves the setting unset.
   */
  public Optional<T> parse(String text) {
    if (autoMeansUnset && Input.word(text).equals(AUTO)) {
      return Optional.empty();
    }
    return Optional.of(
        SettingException.attributeTo(key, () -> input.parser().apply(text))
            .orElseThrow(() -> refusal(text)));
  }

  boolean isListedDefault(T value) {
    return !listedDefault.isEmpty() && value.equals(defaultValue);
  }

  SettingException refusal(String text) {
    String got = input.kind() == Input.Control.SECRET ? "" : "; got '" + UserText.shown(text) + "'";
    return new SettingException(key + " must be " + input.expected() + got, key);
  }

  /** A declaration in the making, which {@link #help} completes. */
  public static final class Builder<T> {
    private final String key;
    private Input<T> input;
    private @Nullable T defaultValue;
    private String listedDefault = "";
    private String whenUnset = "";
    private Set<Format> formats = EnumSet.allOf(Format.class);
    private boolean advanced;
    private boolean autoMeansUnset;

    private Builder(String key, Input<T> input) {
      this.key = key;
      this.input = input;
    }

    /** Lists a default. Writing it out is then the same as leaving the setting unset. */
    public Builder<T> byDefault(String text) {
      defaultValue = input.parser().apply(text).orElseThrow();
      listedDefault = text;
      return this;
    }

    /** Gives the value that readers start from while the setting is unset, without listing it. */
    public Builder<T> whenUnset(T value, String described) {
      defaultValue = value;
      return whenUnset(described);
    }

    /** Describes what happens without a value, where no one value stands for that. */
    public Builder<T> whenUnset(String described) {
      whenUnset = described;
      return this;
    }

    /** Accepts {@code auto} as a way to say that the setting is unset. */
    public Builder<T> orAuto() {
      autoMeansUnset = true;
      input = input.offering(AUTO);
      listedDefault = AUTO;
      return this;
    }

    public Builder<T> only(Format first, Format... rest) {
      formats = EnumSet.of(first, rest);
      return this;
    }

    public Builder<T> advanced() {
      advanced = true;
      return this;
    }

    public Setting<T> help(String help) {
      return new Setting<>(this, help);
    }
  }
}
