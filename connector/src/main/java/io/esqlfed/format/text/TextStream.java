package io.esqlfed.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.setting.Codec;
import io.esqlfed.storage.FileBytes;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * A file's text as scanners take it, whatever its compression and encoding.
 *
 * @param offset where in the text the stream starts; a byte order mark counts
 * @param isVerbatim whether offsets in the text are offsets in the file, so that it can be cut
 */
record TextStream(InputStream in, long offset, Encoding encoding, boolean isVerbatim) {

  static TextStream open(
      FileBytes file, long expectedEnd, Encoding encoding, LongConsumer bytesRead)
      throws IOException {
    InputStream in = counted(file.stream(0, expectedEnd), bytesRead);
    try {
      for (int layers = 0; ; layers++) {
        var peekable = new PushbackInputStream(in, Compression.MAGIC_LENGTH);
        byte[] magic = peekable.readNBytes(Compression.MAGIC_LENGTH);
        peekable.unread(magic);
        Optional<Codec> codec = Compression.detect(file.path(), magic, layers);
        if (codec.isEmpty()) {
          return decode(peekable, encoding, layers == 0);
        }
        in = codec.get().decompressor.apply(peekable);
      }
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** The same file from an offset on; it must be verbatim. */
  TextStream at(FileBytes file, long offset, long expectedEnd, LongConsumer bytesRead)
      throws IOException {
    return new TextStream(
        counted(file.stream(offset, expectedEnd), bytesRead), offset, encoding, true);
  }

  private static TextStream decode(InputStream bytes, Encoding encoding, boolean isPlain)
      throws IOException {
    BOMInputStream text =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    ByteOrderMark mark = text.getBOM();
    Encoding actual =
        mark == null ? encoding : new Encoding(Charset.forName(mark.getCharsetName()), null);
    if (!actual.isTranscoded()) {
      return new TextStream(text, mark == null ? 0 : mark.length(), actual, isPlain);
    }
    CharsetDecoder decoder =
        actual
            .charset()
            .newDecoder()
            .replaceWith(Utf8.UNDECODABLE)
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE);
    InputStream utf8 =
        ReaderInputStream.builder()
            .setReader(new InputStreamReader(text, decoder))
            .setCharset(UTF_8)
            .get();
    return new TextStream(utf8, 0, actual, false);
  }

  private static InputStream counted(InputStream bytes, LongConsumer bytesRead) {
    return new FilterInputStream(bytes) {
      @Override
      public int read() throws IOException {
        int b = in.read();
        bytesRead.accept(b < 0 ? 0 : 1);
        return b;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        bytesRead.accept(Math.max(count, 0));
        return count;
      }
    };
  }
}
