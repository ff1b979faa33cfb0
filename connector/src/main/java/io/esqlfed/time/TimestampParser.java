package io.esqlfed.time;

public interface TimestampParser {
  /** Fills {@code out} from unpadded UTF-8 text, or returns false if the text does not match. */
  boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out);
}
