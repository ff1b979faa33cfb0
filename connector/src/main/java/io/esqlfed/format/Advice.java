package io.esqlfed.format;

/**
 * Tells a user which setting, with which value, may fix a malformed record.
 *
 * @param text holds complete sentences, or is empty
 * @param isSure is true if the fix is known to work, so that dropping the row is not offered
 */
public record Advice(String text, boolean isSure) {
  public static final Advice NONE = new Advice("", false);

  public static final Advice OTHER_ENCODING =
      sure("Set encoding to the file's, such as encoding=windows-1252.");

  public static Advice sure(String text) {
    return new Advice(text, true);
  }

  public static Advice possible(String text) {
    return new Advice(text, false);
  }

  /** Returns the reason as a sentence, followed by this advice. */
  public String after(String reason) {
    return text.isEmpty() ? reason + "." : reason + ". " + text;
  }
}
