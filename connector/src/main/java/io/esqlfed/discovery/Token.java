package io.esqlfed.discovery;

import java.util.List;

/** Represents one piece of a glob pattern. */
sealed interface Token {
  record Literal(int codePoint) implements Token {}

  /** Matches one character, never a slash, that is in one of the spans or, if negated, in none. */
  record OneOf(List<Span> spans, boolean negated) implements Token {
    static final OneOf ANY = new OneOf(List.of(), true);

    boolean holds(int codePoint) {
      return codePoint != '/'
          && spans.stream().anyMatch(span -> span.first <= codePoint && codePoint <= span.last)
              != negated;
    }
  }

  /** Represents a run of stars. Exactly two span folders, if they are a whole segment. */
  record Stars(boolean isPair) implements Token {}

  /** Matches any of its alternatives, as a brace group does. */
  record Group(List<List<Token>> alternatives) implements Token {}

  /** Covers the code points from the first to the last, both included. */
  record Span(int first, int last) {}
}
