package io.esqlfed.format;

import com.fasterxml.jackson.core.io.JsonStringEncoder;

/** Writes text as a JSON string. */
public final class JsonStrings {
  private JsonStrings() {}

  public static void appendQuoted(String text, StringBuilder json) {
    JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
    json.append('"');
  }
}
