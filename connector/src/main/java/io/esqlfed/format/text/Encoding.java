package io.esqlfed.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Describes a file's character encoding.
 *
 * @param singleByte is set if the buffer holds the file's own bytes rather than UTF-8
 */
public record Encoding(Charset charset, @Nullable SingleByteCharset singleByte) {
  public static final Encoding UTF8 = new Encoding(UTF_8, null);

  /** Returns whether the file's bytes are converted on their way into the buffer. */
  public boolean isTranscoded() {
    return singleByte == null && !charset.equals(UTF_8);
  }

  /** Returns the charset of the text in the buffer. */
  public Charset buffered() {
    return singleByte == null ? UTF_8 : charset;
  }

  /** Returns the index of the first bytes that do not decode, or {@code end}. */
  int validEnd(byte[] bytes, int start, int end) {
    return singleByte == null
        ? Utf8.validEnd(bytes, start, end, isTranscoded())
        : singleByte.validEnd(bytes, start, end);
  }
}
