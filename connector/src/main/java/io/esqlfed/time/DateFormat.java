package io.esqlfed.time;

import io.esqlfed.EsqlfedException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses a {@code format} or {@code datetime_format} by trying its alternatives in turn. */
public final class DateFormat implements TimestampParser, Serializable {
  private static final long serialVersionUID = 1L;

  /** An alternative that starts with one of these, and a colon, is only for that declared type. */
  private static final Pattern FOR_TYPE = Pattern.compile("^(date|timestamp|timestamp_ntz):");

  private static final Pattern TIMESTAMP_OF_DAYS = Pattern.compile("timestamp(_ntz)?:[yuMd\\W]+");

  private final String spec;
  private final transient TimestampParser[] alternatives;

  private DateFormat(String spec, List<TimestampParser> alternatives) {
    this.spec = spec;
    this.alternatives = alternatives.toArray(TimestampParser[]::new);
  }

  /**
   * Compiles java.time patterns and built-in names, separated by {@code ||}.
   *
   * @throws EsqlfedException if a pattern is malformed, or does not determine a date or time
   */
  public static DateFormat parse(String spec) {
    List<TimestampParser> alternatives = new ArrayList<>();
    List<String> parts = Stream.of(spec.split("\\|\\|", -1)).map(String::strip).toList();
    boolean hasDatePattern =
        parts.stream().anyMatch(part -> part.startsWith("date:") && !part.equals("date:iso8601"));
    for (String part : parts) {
      // An inferred column takes every alternative, and must not have days in two orders.
      if (hasDatePattern && TIMESTAMP_OF_DAYS.matcher(part).matches()) {
        continue;
      }
      String alternative = FOR_TYPE.matcher(part).replaceFirst("");
      if (alternative.isEmpty()) {
        throw new EsqlfedException("the date format '" + spec + "' has an empty pattern");
      }
      Optional<TimestampParser> builtIn = BuiltInDateFormats.named(alternative);
      if (builtIn.isPresent()) {
        alternatives.add(builtIn.get());
      } else {
        DatePattern pattern = DatePattern.compile(alternative);
        PatternLayouts.of(alternative).ifPresent(alternatives::add);
        alternatives.add(pattern);
      }
    }
    return new DateFormat(spec, alternatives);
  }

  /**
   * Returns the alternatives that apply to a declared type, which is given by its name in Spark.
   */
  public DateFormat forType(String type) {
    List<String> kept =
        Stream.of(spec.split("\\|\\|", -1))
            .map(String::strip)
            .filter(part -> !FOR_TYPE.matcher(part).find() || part.startsWith(type + ":"))
            .toList();
    return parse(kept.isEmpty() ? "iso8601" : String.join("||", kept));
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out) {
    for (TimestampParser alternative : alternatives) {
      if (alternative.parse(bytes, start, end, out)) {
        return true;
      }
    }
    return false;
  }

  private Object readResolve() {
    return parse(spec);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DateFormat that && spec.equals(that.spec);
  }

  @Override
  public int hashCode() {
    return spec.hashCode();
  }

  @Override
  public String toString() {
    return spec;
  }
}
