package io.esqlfed.discovery;

import io.esqlfed.EsqlfedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Holds one entry of a resource.
 *
 * @param prefix is the text, as written, through the last slash before any metacharacter
 * @param rest is what a path must match after the prefix
 */
record PathPattern(String prefix, List<Token> rest) {
  /** Up to this many names are looked up one by one; more are found by listing. */
  private static final int MAX_EXPANSIONS = 1024;

  private static final Token SLASH = new Token.Literal('/');

  static PathPattern parse(String text) {
    List<Token> tokens = PatternParser.parse(text.endsWith("/") ? text + "**" : text);
    int literals = (int) tokens.stream().takeWhile(Token.Literal.class::isInstance).count();
    int prefixEnd = tokens.subList(0, literals).lastIndexOf(SLASH) + 1;
    String prefix = toText(tokens.subList(0, prefixEnd));
    if (literals < tokens.size() && prefix.endsWith("://")) {
      throw new EsqlfedException(
          "The pattern "
              + text
              + " is malformed: a bucket or host must be written out. Join several with commas.");
    }
    return new PathPattern(prefix, tokens.subList(prefixEnd, tokens.size()));
  }

  /** Returns whether it is a plain name, with no wildcard and no brace group. */
  boolean isName() {
    return rest.stream().allMatch(Token.Literal.class::isInstance);
  }

  /** Returns whether it takes everything under its prefix, as a name that ends in a slash does. */
  boolean isFolder() {
    return rest.equals(List.of(new Token.Stars(true)));
  }

  /** Returns every name that it expands to, or nothing if it has a wildcard or too many names. */
  Optional<List<String>> names() {
    return expand(prefix, rest);
  }

  /** Returns every ending of a path after the last wildcard, or nothing if there are too many. */
  Optional<List<String>> endings() {
    int start = rest.size();
    while (start > 0 && isFinite(rest.get(start - 1))) {
      start--;
    }
    return expand("", rest.subList(start, rest.size()));
  }

  /** Returns a glob that matches only the paths that this names without a wildcard. */
  Glob withoutWildcards() {
    return new Glob(rest.stream().map(PathPattern::withoutWildcards).toList());
  }

  /** Counts the folders between the prefix and a file, if that is the same for every match. */
  OptionalInt depth() {
    int depth = 0;
    for (Token token : rest) {
      Set<Integer> depths = new HashSet<>();
      for (List<Token> branch : branches(token)) {
        boolean unbounded = branch.contains(new Token.Stars(true));
        depths.add(unbounded ? -1 : Collections.frequency(branch, SLASH));
      }
      if (depths.size() > 1 || depths.contains(-1)) {
        return OptionalInt.empty();
      }
      depth += depths.iterator().next();
    }
    return OptionalInt.of(depth);
  }

  private static Token withoutWildcards(Token token) {
    return token instanceof Token.Literal
        ? token
        : new Token.Group(branches(token).stream().filter(PathPattern::isLiteral).toList());
  }

  private static Optional<List<String>> expand(String start, List<Token> tokens) {
    List<StringBuilder> names = List.of(new StringBuilder(start));
    for (Token token : tokens) {
      List<List<Token>> branches = branches(token);
      if (!isFinite(token) || (long) names.size() * branches.size() > MAX_EXPANSIONS) {
        return Optional.empty();
      }
      List<StringBuilder> longer = new ArrayList<>();
      for (StringBuilder name : names) {
        for (List<Token> branch : branches) {
          StringBuilder next = branches.size() == 1 ? name : new StringBuilder(name);
          longer.add(next.append(toText(branch)));
        }
      }
      names = longer;
    }
    return Optional.of(names.stream().map(StringBuilder::toString).distinct().toList());
  }

  private static List<List<Token>> branches(Token token) {
    return token instanceof Token.Group group ? group.alternatives() : List.of(List.of(token));
  }

  private static boolean isFinite(Token token) {
    return branches(token).stream().allMatch(PathPattern::isLiteral);
  }

  private static boolean isLiteral(List<Token> tokens) {
    return tokens.stream().allMatch(Token.Literal.class::isInstance);
  }

  private static String toText(List<Token> literals) {
    var text = new StringBuilder();
    literals.forEach(token -> text.appendCodePoint(((Token.Literal) token).codePoint()));
    return text.toString();
  }
}
