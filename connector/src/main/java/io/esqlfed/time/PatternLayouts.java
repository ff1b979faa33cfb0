package io.esqlfed.time;

import io.esqlfed.time.DateLayout.Element;
import io.esqlfed.time.DateLayout.Part;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compiles common java.time patterns to byte-level layouts.
 *
 * <p>Any text that a layout accepts has the same value under its {@link DatePattern}. The layout
 * may refuse more (a signed year, a literal in another case), so the pattern is tried after it.
 */
final class PatternLayouts {
  /** A token is a quoted literal, a run of one letter, or any other character. */
  private static final Pattern TOKEN = Pattern.compile("'[^']*'|([A-Za-z])\\1*+|.", Pattern.DOTALL);

  private static final Map<String, Element> FIELDS =
      Map.ofEntries(
          Map.entry("yyyy", Element.of(Part.YEAR, 4, 4)),
          Map.entry("uuuu", Element.of(Part.YEAR, 4, 4)),
          Map.entry("M", Element.of(Part.MONTH, 1, 2)),
          Map.entry("MM", Element.of(Part.MONTH, 2, 2)),
          Map.entry("MMM", Element.of(Part.MONTH_NAME, 3, 3)),
          Map.entry("d", Element.of(Part.DAY, 1, 2)),
          Map.entry("dd", Element.of(Part.DAY, 2, 2)),
          Map.entry("H", Element.of(Part.HOUR, 1, 2)),
          Map.entry("HH", Element.of(Part.HOUR, 2, 2)),
          Map.entry("mm", Element.of(Part.MINUTE, 2, 2)),
          Map.entry("ss", Element.of(Part.SECOND, 2, 2)),
          Map.entry("X", Element.offset(3, 5, true)),
          Map.entry("XX", Element.offset(5, 5, true)),
          Map.entry("XXX", Element.offset(6, 6, true)),
          Map.entry("xx", Element.offset(5, 5, false)),
          Map.entry("xxx", Element.offset(6, 6, false)),
          Map.entry("Z", Element.offset(5, 5, false)));

  /**
   * This matches the field letters of the patterns in which no field repeats, and in which omitting
   * an optional section never leaves a smaller unit without its larger one.
   */
  private static final Pattern SAFE_SHAPE =
      Pattern.compile("(?:yMd|dMy|Mdy)(?:\\[?H(?:\\[?m(?:\\[?s(?:\\[?S)?)?)?)?\\]*(?:\\[?Z)?\\]*");

  private PatternLayouts() {}

  /** The pattern must be one that java.time has accepted. */
  static Optional<TimestampParser> of(String pattern) {
    List<String> tokens = TOKEN.matcher(pattern).results().map(token -> token.group()).toList();
    if (pattern.contains("''") || !hasSafeShape(tokens)) {
      return Optional.empty();
    }
    var layout = new DateLayout.LayoutBuilder();
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      String next = i + 1 < tokens.size() ? tokens.get(i + 1) : "]";
      Element field = field(token);
      if (token.equals("[") && (isLiteral(next) || isOffset(next))) {
        layout.startOptional();
      } else if (token.equals("]")) {
        layout.endOptional();
      } else if (isLiteral(token)) {
        token.replace("'", "").chars().forEach(c -> layout.add(Element.literal((char) c)));
      } else if (field != null && (field.min() == field.max() || field(next) == null)) {
        layout.add(field);
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(layout.build(false));
  }

  private static boolean hasSafeShape(List<String> tokens) {
    String shape =
        tokens.stream()
            .filter(token -> !isLiteral(token))
            .map(token -> isOffset(token) ? "Z" : token.substring(0, 1).replace('u', 'y'))
            .collect(Collectors.joining());
    return SAFE_SHAPE.matcher(shape).matches()
        && Collections.frequency(tokens, "[") == Collections.frequency(tokens, "]");
  }

  private static @Nullable Element field(String token) {
    return token.matches("S{1,9}")
        ? Element.of(Part.FRACTION, token.length(), token.length())
        : FIELDS.get(token);
  }

  private static boolean isOffset(String token) {
    Element field = FIELDS.get(token);
    return field != null && field.part() == Part.OFFSET;
  }

  /** Digits are not literals, because java.time would read them as part of the number before. */
  private static boolean isLiteral(String token) {
    return token.matches("'[ -~&&[^0-9]]+'|[-/:.,_ ]");
  }
}
