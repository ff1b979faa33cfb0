package io.esqlfed.discovery;

import org.jspecify.annotations.Nullable;

/** Holds a pattern for the names of files, without their folders. */
public final class NamePattern {
  private final String text;
  private final Glob glob;

  public NamePattern(String text) {
    this.text = text;
    glob = Glob.of(text);
  }

  boolean matches(String name) {
    return glob.matches(name, 0);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NamePattern that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
