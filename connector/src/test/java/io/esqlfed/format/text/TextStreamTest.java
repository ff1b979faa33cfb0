package io.esqlfed.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.esqlfed.EsqlfedException;
import io.esqlfed.format.TextFixture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextStreamTest {
  @Test
  void everyMemberAndFrameIsReadWhateverTheFileIsCalled() throws IOException {
    byte[] members = ArrayUtils.addAll(gzip("n\n1\n"), gzip("2\n"));
    byte[] frames =
        ArrayUtils.addAll(
            Zstd.compress("n\n1\n".getBytes(UTF_8)), Zstd.compress("2\n".getBytes(UTF_8)));
    assertThat(new TextFixture("a.csv", members).withSizes(5, 16).values()).containsExactly(1L, 2L);
    assertThat(new TextFixture("a.csv", frames).withSizes(5, 16).values()).containsExactly(1L, 2L);
  }

  @Test
  void aStreamThatIsTruncatedAnywhereFailsInEveryMode() throws IOException {
    String text = "n\n" + "12345\n".repeat(50);
    for (byte[] whole : List.of(gzip(text), Zstd.compress(text.getBytes(UTF_8)))) {
      for (int length = 1; length < whole.length; length++) {
        TextFixture table =
            new TextFixture("a.csv.gz", Arrays.copyOf(whole, length)).set("error_mode", "skip_row");
        assertThatThrownBy(table::rows)
            .isInstanceOf(EsqlfedException.class)
            .hasMessageContaining("a.csv.gz");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz.gz", "gz.zst", "zst.gz", "zst.zst", "gz.zst.gz.gz"})
  void compressionInsideCompressionIsUnwrapped(String layers) throws IOException {
    assertThat(new TextFixture("a.csv.gz", wrap("n\n1\n2\n", layers)).withSizes(5, 16).values())
        .containsExactly(1L, 2L);
    assertThat(new TextFixture("a.json." + layers, wrap("{\"n\":3}", layers)).values())
        .containsExactly(3L);
  }

  @Test
  void aFifthLayerIsNamed() throws IOException {
    assertThatThrownBy(new TextFixture("a.csv.gz", wrap("n\n1\n", "gz.gz.zst.gz.gz"))::rows)
        .hasMessageContainingAll("a.csv.gz", "more than 4 layers");
  }

  @Test
  void anInnerStreamThatIsTruncatedFails() throws IOException {
    byte[] inner = gzip("n\n" + "12345\n".repeat(50));
    var table = new TextFixture("a.csv.gz", gzip(Arrays.copyOf(inner, inner.length - 6)));

    assertThatThrownBy(table::rows).hasMessageContainingAll("a.csv.gz", "truncated or damaged");
  }

  @Test
  void anotherFormatInsideGzipIsNamedForWhatItIs() throws IOException {
    assertThatThrownBy(new TextFixture("a.csv.gz", gzip("Obj\1rest"))::rows)
        .hasMessageContainingAll("The content of", "Avro");
  }

  @Test
  void theStartOfAZipIsNotReadAsText() {
    assertThatThrownBy(TextFixture.csv("PK\3\4rest")::rows).hasMessageContaining("zip archive");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkIsHonoured(String charset) {
    assertThat(
            new TextFixture("a.csv", "\ufeffs\né😀\n".getBytes(Charset.forName(charset)))
                .withSizes(2, 16)
                .values())
        .containsExactly("é😀");
    assertThat(
            new TextFixture("a.json", "\ufeff{\"s\":\"é😀\"}".getBytes(Charset.forName(charset)))
                .withSizes(2, 16)
                .values())
        .containsExactly("é😀");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "windows-1252"})
  void anEncodingWithNoByteOrderMarkMustBeNamed(String charset) {
    byte[] bytes = "city\nMálaga\n".getBytes(Charset.forName(charset));
    assertThatThrownBy(new TextFixture("a.csv", bytes)::rows).hasMessageContaining("encoding");
    assertThat(new TextFixture("a.csv", bytes).set("encoding", charset).withSizes(3, 16).values())
        .containsExactly("Málaga");
  }

  @Test
  void aSingleByteEncodingIsSplitAndKeepsTheFilesOffsets() {
    TextFixture table =
        new TextFixture(
                "a.csv",
                "é,n\n\"€\nü\",1\nß,2,3\nabc,4\n".getBytes(Charset.forName("windows-1252")))
            .set("encoding", "windows-1252")
            .set("error_mode", "skip_row")
            .withSizes(3, 16);
    assertThat(table.select("é").values()).containsExactly("€\nü", "abc");
    assertThat(table.rejects())
        .extracting(reject -> TextFixture.row(reject.line(), reject.byteOffset(), reject.raw()))
        .containsExactly(TextFixture.row(null, 12L, "ß,2,3"));
  }

  @Test
  void aNullValueThatIsNotAsciiIsFoundInAnyEncoding() {
    TextFixture table =
        new TextFixture("a.csv", "n\n§\n1\n".getBytes(ISO_8859_1)).set("encoding", "ISO-8859-1");
    assertThat(table.set("null_value", "§").values()).containsExactly(null, 1L);
  }

  @Test
  void bytesThatANamedEncodingLacksFailOneRow() {
    TextFixture table =
        new TextFixture("a.csv", "s\n\u0081\né\n".getBytes(ISO_8859_1))
            .set("encoding", "windows-1252");
    assertThat(table.set("error_mode", "skip_row").values()).containsExactly("é");
  }

  @Property(seed = "5", tries = 3000)
  void utf8IsJudgedAsTheJdkJudgesIt(@ForAll long seed) {
    var random = new Random(seed);
    int[] edges = {
      0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc1, 0xc2, 0xdf, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5
    };
    var text = new ByteArrayOutputStream();
    text.writeBytes(
        ("a".repeat(random.nextInt(50)) + "é€😀".repeat(random.nextInt(2))).getBytes(UTF_8));
    random.ints(random.nextInt(5), 0, edges.length).forEach(i -> text.write(edges[i]));
    byte[] bytes = text.toByteArray();

    ByteBuffer decoded = ByteBuffer.wrap(bytes);
    UTF_8.newDecoder().decode(decoded, CharBuffer.allocate(bytes.length), true);
    assertThat(Utf8.validEnd(bytes, 0, bytes.length, false)).isEqualTo(decoded.position());
  }

  /** The layers are extensions, innermost first. */
  private static byte[] wrap(String text, String layers) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    for (String layer : layers.split("\\.", -1)) {
      bytes = layer.equals("gz") ? gzip(bytes) : Zstd.compress(bytes);
    }
    return bytes;
  }

  private static byte[] gzip(String text) throws IOException {
    return gzip(text.getBytes(UTF_8));
  }

  private static byte[] gzip(byte[] content) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
