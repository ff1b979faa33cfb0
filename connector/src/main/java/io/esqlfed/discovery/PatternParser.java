package io.esqlfed.discovery;

import io.esqlfed.EsqlfedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class PatternParser {
  private static final int MAX_RANGE_VALUES = 1024;

  /** Ranges multiply a pattern's size; this bounds the automaton that is built from it. */
  private static final int MAX_RANGE_CHARACTERS = 200_000;

  private static final String METACHARACTERS = "*?[]{},";
  private static final Pattern RANGE = Pattern.compile("(-?\\d+)\\.\\.(-?\\d+)}");
  private static final Pattern PADDED = Pattern.compile("-?0\\d+");

  private final String text;
  private int position;
  private int rangeCharacters;

  private PatternParser(String text) {
    this.text = text;
  }

  static List<Token> parse(String pattern) {
    return new PatternParser(pattern).sequence(false);
  }

  /** Splits at the commas that lie outside braces and brackets. */
  static List<String> splitAtCommas(String text) {
    List<String> parts = new ArrayList<>();
    int lastBracket = text.lastIndexOf(']');
    boolean inGroup = false;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '[' && i < lastBracket) {
        i = Math.max(i, endOfClass(text, i + 1));
      } else if (c == '{' || c == '}') {
        inGroup = c == '{';
      } else if (c == ',' && !inGroup) {
        parts.add(text.substring(start, i));
        start = i + 1;
      }
    }
    parts.add(text.substring(start));
    return parts;
  }

  /** Returns the index of a class's closing bracket, or -1. Its first member may itself be one. */
  private static int endOfClass(String text, int bodyStart) {
    return text.indexOf(']', bodyStart + (isNegation(text, bodyStart) ? 2 : 1));
  }

  private static boolean isNegation(String text, int at) {
    return text.startsWith("!", at) || text.startsWith("^", at);
  }

  private List<Token> sequence(boolean inGroup) {
    List<Token> tokens = new ArrayList<>();
    while (position < text.length()) {
      int c = text.codePointAt(position);
      if (inGroup && (c == ',' || c == '}')) {
        return tokens;
      } else if (inGroup && c == '{') {
        throw malformed("brace groups cannot be nested");
      }
      position += Character.charCount(c);
      tokens.add(
          switch (c) {
            case '*' -> stars();
            case '?' -> Token.OneOf.ANY;
            case '[' -> characterClass();
            case '{' -> group();
            case '}' -> throw malformed("a } closes nothing; write [}] for the character itself");
            default -> new Token.Literal(c);
          });
    }
    if (inGroup) {
      throw malformed("a { is never closed; write [{] for the character itself");
    }
    return tokens;
  }

  private Token stars() {
    int second = position;
    while (text.startsWith("*", position)) {
      position++;
    }
    return new Token.Stars(position == second + 1);
  }

  private Token characterClass() {
    int end = endOfClass(text, position);
    if (end < 0) {
      throw malformed("a [ is never closed; write [[] for the character itself");
    }
    boolean negated = isNegation(text, position);
    int[] members = text.substring(position + (negated ? 1 : 0), end).codePoints().toArray();
    position = end + 1;
    if (!negated && members.length == 1 && METACHARACTERS.indexOf(members[0]) >= 0) {
      return new Token.Literal(members[0]);
    }
    List<Token.Span> spans = new ArrayList<>();
    for (int i = 0; i < members.length; ) {
      int last = i + 2 < members.length && members[i + 1] == '-' ? i + 2 : i;
      if (members[i] > members[last]) {
        throw malformed("the range " + new String(members, i, 3) + " runs backwards");
      }
      spans.add(new Token.Span(members[i], members[last]));
      i = last + 1;
    }
    return new Token.OneOf(spans, negated);
  }

  private Token group() {
    Matcher range = RANGE.matcher(text).region(position, text.length());
    if (range.lookingAt()) {
      position = range.end();
      return range(range.group(1), range.group(2));
    }
    List<List<Token>> alternatives = new ArrayList<>();
    do {
      alternatives.add(sequence(true));
    } while (text.charAt(position++) == ',');
    return new Token.Group(alternatives);
  }

  private Token range(String from, String to) {
    int longest = Math.max(from.length(), to.length());
    if (longest > 18) {
      throw malformed("the ends of a range have at most 18 digits");
    }
    long first = Long.parseLong(from);
    long last = Long.parseLong(to);
    long count = Math.abs(last - first) + 1;
    if (count > MAX_RANGE_VALUES) {
      throw malformed("a range has at most " + MAX_RANGE_VALUES + " values, not " + count);
    }
    rangeCharacters += (int) count * longest;
    if (rangeCharacters > MAX_RANGE_CHARACTERS) {
      throw malformed("its ranges expand to more than " + MAX_RANGE_CHARACTERS + " characters");
    }
    boolean padded = PADDED.matcher(from).matches() || PADDED.matcher(to).matches();
    String format = padded ? "%0" + longest + "d" : "%d";
    List<List<Token>> alternatives = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      String number = String.format(Locale.ROOT, format, first + i * Long.signum(last - first));
      alternatives.add(number.chars().<Token>mapToObj(Token.Literal::new).toList());
    }
    return new Token.Group(alternatives);
  }

  private EsqlfedException malformed(String reason) {
    return new EsqlfedException("The pattern " + text + " is malformed: " + reason + ".");
  }
}
