package io.esqlfed.setting;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Collects the errors of a definition, so that a user learns of them all at once. */
public final class SettingErrors {
  private final List<SettingException> errors = new ArrayList<>();

  /** Returns what a parser gives, or keeps its error and returns nothing. */
  public <T> Optional<T> parse(Supplier<T> parser) {
    try {
      return Optional.of(parser.get());
    } catch (SettingException e) {
      if (errors.stream()
          .noneMatch(earlier -> Objects.equals(earlier.getMessage(), e.getMessage()))) {
        errors.add(e);
      }
      return Optional.empty();
    }
  }

  public void check(Runnable check) {
    parse(
        () -> {
          check.run();
          return true;
        });
  }

  /**
   * Runs a check of several settings, whose error means nothing if one of them is already wrong.
   */
  public void checkCombination(Runnable check) {
    try {
      check.run();
    } catch (SettingException e) {
      if (errors.stream().allMatch(earlier -> Collections.disjoint(earlier.keys(), e.keys()))) {
        errors.add(e);
      }
    }
  }

  public void throwIfAny() {
    if (!errors.isEmpty()) {
      throw SettingException.of(errors);
    }
  }
}
