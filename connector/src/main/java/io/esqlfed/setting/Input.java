package io.esqlfed.setting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Describes the text that a setting accepts, and parses it.
 *
 * @param choices lists every accepted word when the kind is {@link Control#CHOICE}
 * @param expected completes "must be ..." in an error message
 * @param parser returns the value, or nothing for text that is not acceptable
 */
public record Input<T>(
    Control kind, List<String> choices, String expected, Function<String, Optional<T>> parser) {

  /** Names the control that a form shows for a value. */
  public enum Control {
    TEXT,
    /** The value is text that is never shown again. */
    SECRET,
    NUMBER,
    SIZE,
    BOOLEAN,
    CHOICE,
    /** The value is a JSON array of strings. */
    LIST,
    /** The value is text or a JSON array of strings. */
    TEXT_OR_LIST
  }

  // The limit of 19 digits, the most that a long has, bounds the work of parsing.
  private static final Pattern INTEGER = Pattern.compile("\\+?(\\d{1,19})(?:\\.0+)?");
  private static final Pattern DECIMAL =
      Pattern.compile("(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:e-?\\d+)?");
  private static final Pattern SIZE = Pattern.compile("(\\d{1,18}) ?([kmgt]?)b?");
  private static final Pattern DURATION = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)");
  private static final Map<String, Duration> TIME_UNITS =
      Map.of(
          "ms", Duration.ofMillis(1),
          "s", Duration.ofSeconds(1),
          "m", Duration.ofMinutes(1),
          "h", Duration.ofHours(1),
          "d", Duration.ofDays(1));

  /** Accepts any text, including the empty string. */
  public static Input<String> text() {
    return of(Control.TEXT, "text", Optional::of);
  }

  public static Input<String> matching(String regex, String expected) {
    Pattern pattern = Pattern.compile(regex, Pattern.DOTALL);
    return of(Control.TEXT, expected, text -> Optional.of(text).filter(pattern.asMatchPredicate()));
  }

  public static Input<String> nonEmptyText() {
    return matching(".+", "text that is not empty");
  }

  public static Input<String> region() {
    return matching("[A-Za-z0-9][-_A-Za-z0-9]*", "the name of a region, such as eu-west-1");
  }

  public static Input<String> secret() {
    return of(Control.SECRET, nonEmptyText().expected(), nonEmptyText().parser());
  }

  public static <E extends Enum<E>> Input<E> oneOf(Class<E> type) {
    Map<String, E> byWord = new LinkedHashMap<>();
    for (E constant : type.getEnumConstants()) {
      byWord.put(constant.name().toLowerCase(Locale.ROOT), constant);
    }
    return choice(byWord);
  }

  public static <T> Input<T> choice(Map<String, T> byWord) {
    return new Input<>(
        Control.CHOICE,
        List.copyOf(byWord.keySet()),
        "one of " + quoted(byWord.keySet()),
        text -> Optional.ofNullable(byWord.get(word(text))));
  }

  public static Input<Boolean> bool() {
    return of(
        Control.BOOLEAN, "true or false", choice(Map.of("true", true, "false", false)).parser());
  }

  public static Input<Long> atLeast(long min) {
    return of(
        Control.NUMBER,
        "a whole number, " + min + " or more",
        text -> integer(text).filter(n -> n >= min));
  }

  public static Input<Integer> between(int min, int max) {
    return of(
        Control.NUMBER,
        String.format(Locale.ROOT, "a whole number from %,d to %,d", min, max),
        text -> integer(text).filter(n -> n >= min && n <= max).map(Long::intValue));
  }

  public static Input<Double> ratio() {
    return of(
        Control.NUMBER,
        "a number from 0.0 to 1.0",
        text -> match(DECIMAL, text).map(m -> Double.parseDouble(m.group())).filter(r -> r <= 1));
  }

  /** Accepts {@code min} to {@code max} bytes. A number with no unit counts bytes. */
  public static Input<Long> size(long min, long max, String range) {
    return of(
        Control.SIZE,
        range + " (b, kb, mb or gb)",
        text -> match(SIZE, text).flatMap(Input::bytes).filter(n -> n >= min && n <= max));
  }

  public static Input<Duration> duration() {
    Function<Matcher, Duration> length =
        m -> requireNonNull(TIME_UNITS.get(m.group(2))).multipliedBy(Long.parseLong(m.group(1)));
    return of(
            Control.TEXT,
            "a duration such as 90s, 15m or 1h",
            text -> match(DURATION, text).map(length))
        .or("0", Duration.ZERO);
  }

  /** Accepts an ISO time. The value gives its instant, given the zone to use if it names none. */
  public static Input<Function<ZoneId, Instant>> time() {
    return of(
        Control.TEXT,
        "a time such as 2026-03-01T10:00:00",
        text -> {
          try {
            TemporalAccessor time =
                DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.strip().replace(' ', 'T') + (text.contains(":") ? "" : "T00:00"),
                    ZonedDateTime::from,
                    LocalDateTime::from);
            return Optional.of(
                zone ->
                    Instant.from(time instanceof LocalDateTime local ? local.atZone(zone) : time));
          } catch (DateTimeException malformed) {
            return Optional.empty();
          }
        });
  }

  public static Input<Character> character() {
    Map<String, String> escapes = Map.of("\\t", "\t", "\\\\", "\\");
    return of(
        Control.TEXT,
        "one ASCII character other than CR and LF",
        text ->
            Optional.of(escapes.getOrDefault(text, text))
                .filter(one -> one.length() == 1)
                .map(one -> one.charAt(0))
                .filter(c -> c < 128 && c != '\r' && c != '\n'));
  }

  public static Input<Optional<Character>> characterOrNone() {
    return character().map(Optional::of).or("none", Optional.empty());
  }

  public static Input<Charset> charset() {
    return matching("[A-Za-z0-9][-+:_.A-Za-z0-9]*", "the name of a Java charset")
        .flatMap(name -> Optional.of(name).filter(Charset::isSupported).map(Charset::forName));
  }

  public static Input<List<String>> textList() {
    return of(Control.LIST, "a JSON list of strings", Input::strings);
  }

  /** Reads a non-empty JSON list of strings as those strings, and other text as one string. */
  public static Input<List<String>> textOrList() {
    return of(
        Control.TEXT_OR_LIST,
        "text, or a JSON list of strings",
        text -> strings(text).filter(list -> !list.isEmpty()).or(() -> Optional.of(List.of(text))));
  }

  /** Returns whether the value may be given as this JSON array or object instead of as text. */
  boolean takes(JsonNode container) {
    return kind == Control.LIST
        || (kind == Control.TEXT_OR_LIST
            && !container.isEmpty()
            && strings(container.toString()).isPresent());
  }

  /** Also accepts one word, in any letter case, that stands for {@code value}. */
  public Input<T> or(String word, T value) {
    return of(
        Control.TEXT,
        expected + ", or '" + word + "'",
        text -> word(text).equals(word) ? Optional.of(value) : parser.apply(text));
  }

  /** Adds a choice that is listed but never parsed, for {@link Setting.Builder#orAuto}. */
  Input<T> offering(String choice) {
    List<String> all = Stream.concat(Stream.of(choice), choices.stream()).toList();
    return new Input<>(kind, all, "one of " + quoted(all), parser);
  }

  /** Parses the value further. The function may refuse it with an {@link EsqlfedException}. */
  public <R> Input<R> map(Function<T, R> next) {
    return flatMap(value -> Optional.of(next.apply(value)));
  }

  private <R> Input<R> flatMap(Function<T, Optional<R>> next) {
    return new Input<>(kind, choices, expected, text -> parser.apply(text).flatMap(next));
  }

  public static String word(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  public static <T> Input<T> of(
      Control kind, String expected, Function<String, Optional<T>> parser) {
    return new Input<>(kind, List.of(), expected, parser);
  }

  private static String quoted(Collection<String> words) {
    return words.stream().collect(Collectors.joining("', '", "'", "'"));
  }

  private static Optional<Matcher> match(Pattern pattern, String text) {
    return Optional.of(pattern.matcher(word(text))).filter(Matcher::matches);
  }

  private static Optional<Long> integer(String text) {
    return match(INTEGER, text)
        .map(m -> new BigInteger(m.group(1)))
        .filter(n -> n.bitLength() < Long.SIZE)
        .map(BigInteger::longValue);
  }

  private static Optional<Long> bytes(Matcher size) {
    long count = Long.parseLong(size.group(1));
    int shift = 10 * List.of("", "k", "m", "g", "t").indexOf(size.group(2));
    return count <= Long.MAX_VALUE >> shift ? Optional.of(count << shift) : Optional.empty();
  }

  private static Optional<List<String>> strings(String text) {
    List<String> strings = new ArrayList<>();
    Optional<JsonNode> array = Json.tryParse(text).filter(JsonNode::isArray);
    array.ifPresent(elements -> elements.forEach(element -> strings.add(element.textValue())));
    return array.filter(unused -> !strings.contains(null)).map(unused -> List.copyOf(strings));
  }
}
