package io.esqlfed.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.EsqlfedException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.DataFrameReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests that following an error's advice gives the right rows. */
class AdviceIT {
  /** Matches a setting with its value, as error messages write it. */
  private static final Pattern SETTING = Pattern.compile("\\b([a-z_]+)=(?:'([^']*)'|([\\w-]+))");

  private static final int MOST_ERRORS = 5;

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  /** Lists the ways in which a file differs from a clean one. Each file has a few of them. */
  private enum Quirk {
    TITLE,
    KEYS_AND_VALUES,
    NO_HEADER,
    FOOTER,
    TOTAL,
    LATE_COMMENT,
    LATIN_1,
    DECIMAL_COMMAS,
    DECLARED,
    LONG,
    SHORT_ROW,
    BACKSLASH_QUOTES,
    ESCAPED_DELIMITERS
  }

  @Test
  void followingEachErrorLeadsToTheRowsThatWereWritten() {
    int advised = 0;
    for (int seed = 0; seed < 150; seed++) {
      var file = new QuirkyFile(new Random(seed));
      String path = spark.write(seed + ".csv", file.bytes()).toString();
      Map<String, String> settings = new LinkedHashMap<>();
      List<String> errors = new ArrayList<>();

      List<String> rows = readAsAdvised(path, file.has(Quirk.DECLARED), settings, errors);

      assertThat(rows).as("seed %s, %s, after %s", seed, file.quirks, errors).isEqualTo(file.rows);
      advised += settings.isEmpty() ? 0 : 1;
    }
    assertThat(advised).isGreaterThan(75);
  }

  private List<String> readAsAdvised(
      String path, boolean isDeclared, Map<String, String> settings, List<String> errors) {
    while (errors.size() < MOST_ERRORS) {
      DataFrameReader reader = spark.reader().options(settings);
      try {
        return SparkExtension.rows(
            (isDeclared ? reader.schema("id long, amount double, note string, ok boolean") : reader)
                .load(path));
      } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
        String message = ExceptionUtils.throwableOfType(e, EsqlfedException.class).getMessage();
        errors.add(message);
        settings.putAll(firstAdvice(message));
      }
    }
    return List.of();
  }

  /** Returns the first setting in a message, and those that "and" joins to it. */
  private static Map<String, String> firstAdvice(String message) {
    Map<String, String> settings = new LinkedHashMap<>();
    Matcher setting = SETTING.matcher(message);
    while (setting.find()) {
      settings.put(setting.group(1), requireNonNullElse(setting.group(2), setting.group(3)));
      if (!message.startsWith(" and ", setting.end())) {
        break;
      }
    }
    return settings;
  }

  /** Generates a table of four columns, as some program or person might have saved it. */
  private static final class QuirkyFile {
    final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
    final List<String> rows = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private final Random random;
    private final String delimiter;

    QuirkyFile(Random random) {
      this.random = random;
      List<Quirk> all = List.of(Quirk.values());
      random.ints(1 + random.nextInt(3), 0, all.size()).mapToObj(all::get).forEach(quirks::add);
      if (has(Quirk.ESCAPED_DELIMITERS)) {
        quirks.remove(Quirk.BACKSLASH_QUOTES);
      }
      delimiter = List.of(";", "|", ",").get(random.nextInt(has(Quirk.DECIMAL_COMMAS) ? 2 : 3));
      if (has(Quirk.TITLE)) {
        lines.add("Sales in March");
      }
      if (has(Quirk.KEYS_AND_VALUES)) {
        lines.addAll(List.of("Account" + delimiter + "North", "Currency" + delimiter + "EUR", ""));
      }
      if (!has(Quirk.NO_HEADER)) {
        lines.add(String.join(delimiter, "id", "amount", "note", "ok"));
      }
      addRows((has(Quirk.LONG) ? 4000 : 8) + random.nextInt(8));
      if (has(Quirk.FOOTER)) {
        lines.addAll(List.of("", "End of report"));
      }
    }

    boolean has(Quirk quirk) {
      return quirks.contains(quirk);
    }

    byte[] bytes() {
      String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
      return (String.join(lineEnd, lines) + lineEnd)
          .getBytes(has(Quirk.LATIN_1) ? ISO_8859_1 : UTF_8);
    }

    private void addRows(int count) {
      double sum = 0;
      for (int id = 1; id <= count; id++) {
        double amount = random.nextInt(900) + 0.25;
        String note = "caf\u00e9 " + id;
        String written = note;
        if (id == count - 1 && has(Quirk.BACKSLASH_QUOTES)) {
          note = "say \"hi\"" + delimiter + " go";
          written = '"' + note.replace("\"", "\\\"") + '"';
        } else if (id == count - 1 && has(Quirk.ESCAPED_DELIMITERS)) {
          note = "red" + delimiter + "blue";
          written = note.replace(delimiter, "\\" + delimiter);
        }
        boolean isShort = id == count - 3 && has(Quirk.SHORT_ROW);
        lines.add(
            String.join(delimiter, "" + id, number(amount), written)
                + (isShort ? "" : delimiter + "true"));
        rows.add(id + "|" + amount + "|" + note + "|" + (isShort ? null : true));
        sum += amount;
        if (id == count - 5 && has(Quirk.LATE_COMMENT)) {
          lines.add("# second week");
        }
      }
      if (has(Quirk.TOTAL)) {
        lines.add(String.join(delimiter, "Total", number(sum), "", ""));
      }
    }

    private String number(double value) {
      return String.format(has(Quirk.DECIMAL_COMMAS) ? Locale.GERMANY : Locale.ROOT, "%.2f", value);
    }
  }
}
