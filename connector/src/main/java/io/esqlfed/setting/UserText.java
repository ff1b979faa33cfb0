package io.esqlfed.setting;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Quotes a user's text in messages, and guesses what a mistyped name meant. */
public final class UserText {
  private static final int SHOWN_CHARACTERS = 80;

  /** In a shorter name than this, two slips make another word. */
  private static final int SHORT_NAME = 8;

  private static final String SPARK_REDACTION = "*********(redacted)";

  private UserText() {}

  /** Shortens text for a message, and keeps it on one line. */
  public static String shown(String text) {
    return StringUtils.abbreviate(text, SHOWN_CHARACTERS)
        .replace("\t", "\\t")
        .replace("\r", "\\r")
        .replace("\n", "\\n");
  }

  /** Returns the known name that differs by a slip or two, if there is just one. */
  static Optional<String> nearest(String name, Collection<String> known) {
    String typed = letters(shown(name));
    var distance = new LevenshteinDistance(typed.length() < SHORT_NAME ? 1 : 2);
    Map<Integer, List<String>> byDistance =
        known.stream()
            .distinct()
            .collect(
                Collectors.groupingBy(
                    each -> distance.apply(typed, letters(each)),
                    TreeMap::new,
                    Collectors.toList()));
    byDistance.remove(-1);
    return byDistance.values().stream()
        .findFirst()
        .filter(nearest -> nearest.stream().map(UserText::letters).distinct().count() == 1)
        .map(nearest -> nearest.get(0));
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
  }

  /** Refuses text copied from output in which Spark had masked part of it. */
  public static String unredacted(String key, String text) {
    if (text.contains(SPARK_REDACTION)) {
      throw new SettingException(
          key
              + " holds a value that Spark redacted. Give the real value; 'esqlfed describe"
              + " --definition' prints a dataset exactly",
          key);
    }
    return text;
  }
}
