package io.esqlfed.format;

/**
 * What a user can do about a malformed record, with each setting's value spelled out.
 *
 * @param text whole sentences, or nothing
 * @param isSure whether it is known to cure the record, so that dropping the row is not offered
 */
public record Advice(String text, boolean isSure) {
  public static final Advice NONE = new Advice("", false);

  public static Advice sure(String text) {
    return new Advice(text, true);
  }

  public static Advice possible(String text) {
    return new Advice(text, false);
  }

  /** The reason as a sentence, and then this advice. */
  public String after(String reason) {
    return text.isEmpty() ? reason + "." : reason + ". " + text;
  }
}
