package io.esqlfed.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.Vector;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Handles an encoding such as windows-1252, which extends ASCII with one character per byte. Such
 * text is framed as it is, so files can be split, and only strings that are read become UTF-8.
 */
public final class SingleByteCharset {
  private static final int ASCII_SIZE = 128;

  /** This holds each byte's character in UTF-8, and is empty where the encoding has none. */
  private final byte[][] utf8 = new byte[256][];

  private SingleByteCharset(Charset charset) {
    for (int b = 0; b < utf8.length; b++) {
      utf8[b] = new String(new byte[] {(byte) b}, charset).replace("\ufffd", "").getBytes(UTF_8);
    }
  }

  public static Optional<SingleByteCharset> of(Charset charset) {
    if (!charset.canEncode() || charset.newEncoder().maxBytesPerChar() > 1) {
      return Optional.empty();
    }
    return Optional.of(new SingleByteCharset(charset))
        .filter(
            table ->
                IntStream.range(0, ASCII_SIZE)
                    .allMatch(b -> Arrays.equals(table.utf8[b], new byte[] {(byte) b})));
  }

  public CellDecoder stringDecoder(CellDecoder.BadValueListener badValues) {
    return new Decoder(badValues);
  }

  /** Returns the index of the first byte that is not a character, or {@code end}. */
  int validEnd(byte[] bytes, int start, int end) {
    int at = Utf8.skipAscii(bytes, start, end);
    while (at < end && utf8[bytes[at] & 0xff].length > 0) {
      at = Utf8.skipAscii(bytes, at + 1, end);
    }
    return at;
  }

  private final class Decoder extends CellDecoder {
    private byte[] converted = new byte[0];

    Decoder(BadValueListener badValues) {
      super(badValues);
    }

    @Override
    protected boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row) {
      var strings = (BytesVector) out;
      int end = Cell.end(cell);
      if (Utf8.skipAscii(bytes, Cell.start(cell), end) == end) {
        strings.borrow(bytes);
        strings.view(index, Cell.start(cell), Cell.length(cell));
        return true;
      }
      if (converted.length < 3 * Cell.length(cell)) {
        converted = new byte[3 * Cell.length(cell)];
      }
      int length = 0;
      for (int at = Cell.start(cell); at < end; at++) {
        for (byte b : utf8[bytes[at] & 0xff]) {
          converted[length++] = b;
        }
      }
      strings.copy(index, converted, 0, length);
      return true;
    }
  }
}
