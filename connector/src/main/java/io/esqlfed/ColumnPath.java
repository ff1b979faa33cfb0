package io.esqlfed;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Names a column, or a field inside one, by its segments. A segment may hold dots: {@code [a.b]} is
 * one name, and {@code [a, b]} is a field of a struct. Both are written {@code a.b}.
 */
public record ColumnPath(List<String> segments) implements Serializable {
  public static ColumnPath of(String... segments) {
    return new ColumnPath(List.of(segments));
  }

  /** Splits the text into segments at every dot. */
  public static ColumnPath parse(String dotted) {
    return of(dotted.split("\\.", -1));
  }

  public ColumnPath child(String name) {
    return new ColumnPath(Stream.concat(segments.stream(), Stream.of(name)).toList());
  }

  /** Joins the segments with dots. Files' columns are matched and named by this text. */
  public String dotted() {
    return segments.size() == 1 ? segments.get(0) : String.join(".", segments);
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
