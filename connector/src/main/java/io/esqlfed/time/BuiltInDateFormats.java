package io.esqlfed.time;

import io.esqlfed.time.DateLayout.Element;
import io.esqlfed.time.DateLayout.Part;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Compiles Elasticsearch's named date formats. */
final class BuiltInDateFormats {
  private static final String STRICT = "strict_";
  private static final String BASIC = "basic_";

  /** Each character of a template is one {@link #element}. Brackets enclose optional parts. */
  private static final Map<String, String> TEMPLATES = templates();

  private BuiltInDateFormats() {}

  static Optional<TimestampParser> named(String name) {
    return switch (name) {
      case "epoch_millis" -> Optional.of(EpochNumber.MILLIS);
      case "iso8601" -> Optional.of(new IsoTimestamps());
      case "epoch_second" -> Optional.of(EpochNumber.SECONDS);
      default -> {
        boolean strict = name.startsWith(STRICT);
        String plain = strict ? name.substring(STRICT.length()) : name;
        // With no separators, only their widths tell fields apart.
        boolean fullWidth = strict || plain.startsWith(BASIC);
        yield Optional.ofNullable(TEMPLATES.get(plain)).map(found -> compile(found, fullWidth));
      }
    };
  }

  private static Map<String, String> templates() {
    Map<String, String> templates = new HashMap<>();
    Map<String, String> days =
        Map.of("date", "y-M-d", "ordinal_date", "y-D", "week_date", "Y-Ww-e");
    Map<String, String> beforeTime = new HashMap<>(Map.of("time", "", "t_time", "T"));
    days.forEach((name, day) -> beforeTime.put(name + "_time", day + "T"));
    templates.putAll(days);
    beforeTime.forEach(
        (name, prefix) -> {
          templates.put(name, prefix + "H:m:s[.f]Z");
          templates.put(name + "_no_millis", prefix + "H:m:sZ");
        });
    Map.copyOf(templates)
        .forEach((name, template) -> templates.put(BASIC + name, template.replaceAll("[-:]", "")));
    templates.put("date_time_no_millis", "y-M-dTH:m:s[Z]");

    Map.of(
            "hour", "H",
            "hour_minute", "H:m",
            "hour_minute_second", "H:m:s",
            "hour_minute_second_millis", "H:m:s.f",
            "hour_minute_second_fraction", "H:m:s.f")
        .forEach(
            (name, time) -> {
              templates.put(name, time);
              templates.put("date_" + name, "y-M-dT" + time);
            });
    String optionalTime = "y[-M[-d[TH[:m[:s[.f]]][Z]]]]";
    templates.putAll(
        Map.of(
            "date_optional_time", optionalTime,
            "date_optional_time_nanos", optionalTime,
            "year", "y",
            "year_month", "y-M",
            "year_month_day", "y-M-d",
            "weekyear", "Y",
            "weekyear_week", "Y-Ww",
            "weekyear_week_day", "Y-Ww-e"));
    return Map.copyOf(templates);
  }

  private static TimestampParser compile(String template, boolean fullWidth) {
    var layout = new DateLayout.LayoutBuilder();
    for (int i = 0; i < template.length(); i++) {
      switch (template.charAt(i)) {
        case '[' -> layout.startOptional();
        case ']' -> layout.endOptional();
        default -> layout.add(element(template.charAt(i), fullWidth));
      }
    }
    return layout.build(template.startsWith("Y"));
  }

  private static Element element(char letter, boolean fullWidth) {
    return switch (letter) {
      case 'y', 'Y' -> number(Part.YEAR, 4, fullWidth);
      case 'M' -> number(Part.MONTH, 2, fullWidth);
      case 'd' -> number(Part.DAY, 2, fullWidth);
      case 'D' -> number(Part.DAY_OF_YEAR, 3, fullWidth);
      case 'w' -> number(Part.WEEK, 2, fullWidth);
      case 'e' -> number(Part.WEEKDAY, 1, fullWidth);
      case 'H' -> number(Part.HOUR, 2, fullWidth);
      case 'm' -> number(Part.MINUTE, 2, fullWidth);
      case 's' -> number(Part.SECOND, 2, fullWidth);
      case '.' -> Element.of(Part.DECIMAL_MARK, 1, 1);
      case 'f' -> Element.of(Part.FRACTION, 1, 9);
      case 'Z' -> Element.offset(3, 6, true);
      default -> Element.literal(letter);
    };
  }

  private static Element number(Part part, int width, boolean fullWidth) {
    return Element.of(part, fullWidth ? width : 1, width);
  }
}
