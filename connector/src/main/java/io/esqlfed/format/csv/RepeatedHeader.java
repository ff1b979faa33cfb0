package io.esqlfed.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.format.text.TextBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/**
 * Recognises a copy of a file's header further down, where files were concatenated. The copy may be
 * quoted or padded differently, and may follow its own file's byte order mark or the previous
 * file's Ctrl-Z.
 */
final class RepeatedHeader {
  private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

  /** This holds the names, joined by the delimiter. */
  private final byte[] text;

  private final int quote;
  private final int delimiter;

  /** This says which bytes may start the header, and rules out nearly every row. */
  private final boolean[] openers = new boolean[256];

  RepeatedHeader(List<String> names, Dialect dialect, Charset charset) {
    quote = dialect.quote();
    delimiter = dialect.delimiter();
    text = String.join(String.valueOf(dialect.delimiter()), names).getBytes(charset);
    for (int b = 0; b < openers.length && text.length > 0; b++) {
      openers[b] = (byte) b == text[0] || (byte) b == BYTE_ORDER_MARK[0] || isIgnored((byte) b);
    }
  }

  boolean isAt(byte[] bytes, int start, int end) {
    return openers[bytes[start] & 0xff] && matches(bytes, start, end);
  }

  private boolean matches(byte[] bytes, int start, int end) {
    int afterBom = start + BYTE_ORDER_MARK.length;
    boolean hasBom =
        bytes[start] == BYTE_ORDER_MARK[0]
            && Arrays.equals(bytes, start, afterBom, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
    int matched = 0;
    for (int at = hasBom ? afterBom : start; at < end; at++) {
      if (matched < text.length && bytes[at] == text[matched]) {
        matched++;
      } else if (!isIgnored(bytes[at]) || isInsideName(matched)) {
        return false;
      }
    }
    return matched == text.length;
  }

  private boolean isInsideName(int matched) {
    return matched > 0
        && matched < text.length
        && text[matched - 1] != delimiter
        && text[matched] != delimiter;
  }

  private boolean isIgnored(byte b) {
    return b == quote || b == TextBuffer.CTRL_Z || (b == ' ' && delimiter != ' ');
  }
}
