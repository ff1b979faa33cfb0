package io.esqlfed.partition;

import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Input;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class SpecParser {
  private static final Pattern NAME =
      Pattern.compile("\\s*+(?:([\\p{L}\\p{N}@_-]++)|`((?:[^`]++|``)++)`)");
  private static final Pattern DURATION = Pattern.compile("\\d{1,6}(ms|s|m|h|d)");

  private static final Map<String, TimeUnit> EPOCH_UNITS =
      Map.of("epoch_millis", TimeUnit.MILLISECONDS, "epoch_second", TimeUnit.SECONDS);

  private final String text;
  private final Map<String, Map<Transform, String>> keysByColumn = new LinkedHashMap<>();
  private final Set<String> boundKeys = new HashSet<>();
  private final Map<String, TimeUnit> units = new HashMap<>();
  private final Map<String, Duration> lags = new HashMap<>();
  private final Map<String, Duration> leads = new HashMap<>();
  private int position;

  SpecParser(String text) {
    this.text = text;
  }

  List<Binding> bindings() {
    do {
      entry();
    } while (take(','));
    if (!text.substring(position).isBlank()) {
      throw expected(
          "a comma (a name with other than letters, digits, @, _ and - needs backticks)");
    }
    for (String column : Stream.concat(lags.keySet().stream(), leads.keySet().stream()).toList()) {
      if (!keysByColumn.containsKey(column)) {
        throw invalid("lag or lead names " + column + ", which no key is bound to");
      }
    }
    List<Binding> bindings = new ArrayList<>();
    keysByColumn.forEach(
        (column, keys) ->
            bindings.add(
                new Binding(
                    column,
                    keys,
                    units.getOrDefault(column, TimeUnit.MILLISECONDS),
                    lags.getOrDefault(column, Duration.ZERO),
                    leads.getOrDefault(column, Duration.ZERO))));
    return bindings;
  }

  private void entry() {
    String first = name();
    String key = take('=') ? first : null;
    String word = key == null ? first : name();
    if (!take('(')) {
      bind(key == null ? word : key, Transform.IDENTITY, word);
      return;
    }
    String column = name();
    String argument = take(',') ? name().toLowerCase(Locale.ROOT) : null;
    if (!take(')')) {
      throw expected(") (a name with other than letters, digits, @, _ and - needs backticks)");
    }
    String function = word.toLowerCase(Locale.ROOT);
    switch (function) {
      case "lag", "lead" -> {
        if (key != null) {
          throw invalid(function + " takes no key");
        } else if ((function.equals("lag") ? lags : leads).put(column, duration(argument))
            != null) {
          throw invalid(function + " of " + column + " is given twice");
        }
      }
      case "identity" -> {
        if (argument != null) {
          throw invalid("identity takes no unit");
        }
        bind(key == null ? column : key, Transform.IDENTITY, column);
      }
      case "year", "month", "day", "hour" -> {
        setUnit(column, argument == null ? "epoch_millis" : argument);
        bind(
            key == null ? function : key,
            Transform.valueOf(function.toUpperCase(Locale.ROOT)),
            column);
      }
      default ->
          throw invalid(word + " is not one of year, month, day, hour, identity, lag and lead");
    }
  }

  private void bind(String key, Transform transform, String column) {
    if (!boundKeys.add(key)) {
      throw invalid("the key " + key + " is bound twice");
    }
    // If two keys hold the same part, the first is enough.
    keysByColumn
        .computeIfAbsent(column, unused -> new EnumMap<>(Transform.class))
        .putIfAbsent(transform, key);
  }

  private void setUnit(String column, String name) {
    TimeUnit unit = EPOCH_UNITS.get(name);
    if (unit == null) {
      throw invalid("the unit " + name + " is neither epoch_millis nor epoch_second");
    } else if (units.computeIfAbsent(column, unused -> unit) != unit) {
      throw invalid(column + " has two units; give each of its parts the same one");
    }
  }

  private Duration duration(@Nullable String argument) {
    if (argument == null || !DURATION.matcher(argument).matches()) {
      throw invalid("lag and lead take a column and a duration such as 90s, 15m or 1h");
    }
    return Input.duration().parser().apply(argument).orElseThrow();
  }

  private String name() {
    Matcher name = NAME.matcher(text).region(position, text.length());
    if (!name.lookingAt()) {
      throw expected("a name");
    }
    position = name.end();
    return name.group(1) != null ? name.group(1) : name.group(2).replace("``", "`");
  }

  private boolean take(char symbol) {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    boolean found = position < text.length() && text.charAt(position) == symbol;
    position += found ? 1 : 0;
    return found;
  }

  private EsqlfedException expected(String what) {
    return invalid("at character " + (position + 1) + " it needs " + what);
  }

  private EsqlfedException invalid(String reason) {
    return new EsqlfedException("partition_spec " + text + " is not valid: " + reason + ".");
  }
}
