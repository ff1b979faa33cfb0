package io.esqlfed.time;

/** One way of writing dates and times. */
public interface TimestampParser {
  /**
   * Fills {@code out} from unpadded UTF-8 text, or returns false when it is not written this way.
   */
  boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out);
}
