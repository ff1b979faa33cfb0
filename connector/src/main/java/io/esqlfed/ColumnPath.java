package io.esqlfed;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Names a column, or a field inside one, by its segments. A segment may hold dots: {@code [a.b]} is
 * one name, and {@code [a, b]} is a field of a struct.
 */
public record ColumnPath(List<String> segments) implements Serializable {
  private static final Pattern IN_BACKTICKS = Pattern.compile("`((?:[^`]++|``)*+)`(?=\\.|\\z)");

  public static ColumnPath of(String... segments) {
    return new ColumnPath(List.of(segments));
  }

  /**
   * Reverses {@link #quoted}. Backticks that no segment needs are part of the name, and text with a
   * dot at either end or two in a row is one name.
   */
  public static ColumnPath parse(String text) {
    List<String> segments = new ArrayList<>();
    Matcher quotes = IN_BACKTICKS.matcher(text);
    for (int at = 0, end; at <= text.length(); at = end + 1) {
      if (quotes.region(at, text.length()).lookingAt() && needsQuotes(quotes.group(1))) {
        end = quotes.end();
        segments.add(quotes.group(1).replace("``", "`"));
        continue;
      }
      int dot = text.indexOf('.', at);
      end = dot < 0 ? text.length() : dot;
      if (end == at) {
        return of(text);
      }
      segments.add(text.substring(at, end));
    }
    return new ColumnPath(List.copyOf(segments));
  }

  public ColumnPath child(String name) {
    return new ColumnPath(Stream.concat(segments.stream(), Stream.of(name)).toList());
  }

  /** Returns the path without its last segment, which is empty for a top-level column. */
  public ColumnPath parent() {
    return new ColumnPath(List.copyOf(segments.subList(0, depth() - 1)));
  }

  /** Returns the paths of the structs around this field, innermost first. */
  public List<ColumnPath> ancestors() {
    return Stream.iterate(parent(), above -> above.depth() > 0, ColumnPath::parent).toList();
  }

  public String last() {
    return segments.get(depth() - 1);
  }

  public int depth() {
    return segments.size();
  }

  /** Returns whether this names a field inside the other, at any depth. */
  public boolean isInside(ColumnPath other) {
    return depth() > other.depth() && segments.subList(0, other.depth()).equals(other.segments);
  }

  /** Joins the segments with dots, so that {@code [a.b]} and {@code [a, b]} give the same text. */
  public String dotted() {
    return segments.size() == 1 ? segments.get(0) : String.join(".", segments);
  }

  /** Joins the segments with dots, and puts backticks around those that would be misread. */
  public String quoted() {
    return depth() == 1
        ? quote(last())
        : segments.stream().map(ColumnPath::quote).collect(Collectors.joining("."));
  }

  private static String quote(String name) {
    return needsQuotes(name) ? "`" + name.replace("`", "``") + "`" : name;
  }

  private static boolean needsQuotes(String name) {
    return name.isEmpty() || name.contains(".") || name.startsWith("`");
  }

  /** Returns the flattened name's prefixes: {@code a} and {@code a.b} for {@code a.b.c}. */
  public List<String> parents() {
    String name = dotted();
    return IntStream.iterate(name.indexOf('.'), dot -> dot >= 0, dot -> name.indexOf('.', dot + 1))
        .mapToObj(dot -> name.substring(0, dot))
        .toList();
  }

  @Override
  public String toString() {
    return dotted();
  }
}
