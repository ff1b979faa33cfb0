package io.esqlfed.setting;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;

/** Quotes a user's text in messages, and guesses what a mistyped name meant. */
public final class UserText {
  private static final int SHOWN_CHARACTERS = 80;
  private static final String SPARK_REDACTION = "*********(redacted)";

  /** This maps Spark's reader options to our settings where the names are not similar. */
  private static final Map<String, String> SPARK_OPTIONS =
      Map.of(
          "sep", "delimiter",
          "charset", "encoding",
          "timestampformat", "datetime_format",
          "inferschema", "schema_sample_size",
          "mergeschema", "schema_resolution");

  private UserText() {}

  /** Shortens text for a message, and keeps it on one line. */
  public static String shown(String text) {
    return StringUtils.abbreviate(text, SHOWN_CHARACTERS)
        .replace("\t", "\\t")
        .replace("\r", "\\r")
        .replace("\n", "\\n");
  }

  static String nearest(String name, Collection<String> known) {
    String typed = shown(name).toLowerCase(Locale.ROOT);
    String ours = SPARK_OPTIONS.get(typed);
    if (ours != null && known.contains(ours)) {
      return ours;
    }
    JaroWinklerSimilarity similarity = new JaroWinklerSimilarity();
    return Collections.max(known, Comparator.comparing(each -> similarity.apply(typed, each)));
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
