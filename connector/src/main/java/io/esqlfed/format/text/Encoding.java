package io.esqlfed.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What a file's text is in.
 *
 * @param singleByte set when the buffer holds the text as it is, and not as UTF-8
 */
public record Encoding(Charset charset, @Nullable SingleByteCharset singleByte) {
  public static final Encoding UTF8 = new Encoding(UTF_8, null);

  /** Whether the file's bytes are converted on their way into the buffer. */
  public boolean isTranscoded() {
    return singleByte == null && !charset.equals(UTF_8);
  }

  /** What the buffer's text is in. */
  public Charset buffered() {
    return singleByte == null ? UTF_8 : charset;
  }

  /** Where the first bytes in the buffer start that are no character, or {@code end}. */
  int validEnd(byte[] bytes, int start, int end) {
    return singleByte == null
        ? Utf8.validEnd(bytes, start, end, isTranscoded())
        : singleByte.validEnd(bytes, start, end);
  }
}
