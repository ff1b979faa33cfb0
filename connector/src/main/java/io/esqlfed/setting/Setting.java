package io.esqlfed.setting;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares a setting once, for validation, the console's forms and the test of the manual. */
public final class Setting<T> {
  private static final String AUTO = "auto";

  private final Builder<T> declared;
  private final String help;

  private Setting(Builder<T> declared, String help) {
    this.declared = declared;
    this.help = help;
  }

  public static <T> Builder<T> named(String key, Input<T> input) {
    return new Builder<>(key, input);
  }

  public String key() {
    return declared.key;
  }

  public Input<T> input() {
    return declared.input;
  }

  public String help() {
    return help;
  }

  /** Returns the text that has the same effect as no value, or "" if there is none. */
  public String listedDefault() {
    return declared.listedDefault;
  }

  /** Returns a clause that says what happens while no value is set, or empty text. */
  public String whenUnset() {
    return declared.whenUnset;
  }

  /** Returns the formats to which this setting applies. */
  public Set<Format> formats() {
    return Collections.unmodifiableSet(declared.formats);
  }

  /** Returns whether few users need this setting, so that a form can hide it at first. */
  public boolean isAdvanced() {
    return declared.advanced;
  }

  @Override
  public String toString() {
    return key();
  }

  public T defaultValue() {
    if (declared.defaultValue == null) {
      throw new IllegalStateException(key() + " has no fixed default; use find");
    }
    return declared.defaultValue;
  }

  /** Returns the value of the text, or nothing if the text leaves the setting unset. */
  public Optional<T> parse(String text) {
    if (declared.autoMeansUnset && Input.word(text).equals(AUTO)) {
      return Optional.empty();
    }
    return Optional.of(
        SettingException.attributeTo(key(), () -> input().parser().apply(text))
            .orElseThrow(() -> refusal(text)));
  }

  boolean isListedDefault(T value) {
    return !listedDefault().isEmpty() && value.equals(declared.defaultValue);
  }

  SettingException refusal(String text) {
    boolean isSecret = input().kind() == Input.Control.SECRET;
    String got = isSecret ? "" : "; got '" + UserText.shown(text) + "'";
    return new SettingException(key() + " must be " + input().expected() + got, key());
  }

  /** Collects the parts of a declaration. It must not be used again after {@link #help}. */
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

    /** Sets the value to use while the setting is unset, without listing it as the default. */
    public Builder<T> whenUnset(T value, String described) {
      defaultValue = value;
      return whenUnset(described);
    }

    /** Describes what happens while the setting is unset, when no single value expresses that. */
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
