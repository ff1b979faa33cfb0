package io.esqlfed.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import io.esqlfed.format.TextFixture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.SnappyFramedOutputStream;

class CodecsTest {
  private static final int ROWS = 40_000;
  private static final byte[] TEXT =
      IntStream.range(0, ROWS)
          .mapToObj(i -> "{\"n\":" + i + "}\n")
          .collect(Collectors.joining())
          .getBytes(UTF_8);

  private static byte[] written(byte[] text, IOFunction<OutputStream, OutputStream> compressor)
      throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (OutputStream out = compressor.apply(bytes)) {
      out.write(text);
    }
    return bytes.toByteArray();
  }

  private static byte[] byHadoop(String name, byte[] text) throws IOException {
    return written(
        text,
        new CompressionCodecFactory(new Configuration())
                .getCodec(new org.apache.hadoop.fs.Path(name))
            ::createOutputStream);
  }

  private static byte[] zip(String... names) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(name.endsWith("/") ? new byte[0] : TEXT);
      }
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.json.bz2", "a.json.snappy", "a.json.lz4", "a.json.deflate"})
  void filesThatHadoopWroteAreReadEvenWhenJoined(String name) throws IOException {
    byte[] whole = byHadoop(name, TEXT);
    byte[] joined = ArrayUtils.addAll(ArrayUtils.addAll(whole, byHadoop(name, new byte[0])), whole);

    assertThat(new TextFixture(name, joined).values())
        .hasSize(2 * ROWS)
        .last()
        .isEqualTo(ROWS - 1L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.json.bz2", "a.json.snappy", "a.json.lz4", "a.json.deflate"})
  void aTruncatedFileFailsInEveryMode(String name) throws IOException {
    byte[] whole = byHadoop(name, Arrays.copyOf(TEXT, 800));
    for (int length = 1; length < whole.length; length++) {
      assertThatThrownBy(
              new TextFixture(name, Arrays.copyOf(whole, length)).set("error_mode", "skip_row")
                  ::rows)
          .as("%d bytes", length)
          .isInstanceOf(EsqlfedException.class)
          .hasMessageContaining(name);
    }
  }

  @Test
  void theFramingsOfTheCommandLineToolsAreReadToo() throws IOException {
    assertThat(new TextFixture("a.json.lz4", written(TEXT, LZ4FrameOutputStream::new)).rows())
        .hasSize(ROWS);
    assertThat(
            new TextFixture("a.json.snappy", written(TEXT, SnappyFramedOutputStream::new)).rows())
        .hasSize(ROWS);
  }

  @Test
  void aZipMustHoldOneFile() throws IOException {
    assertThat(
            new TextFixture(
                    "a.json.zip", zip("d/", "__MACOSX/d/._a.json", "d/a.json", "d/.DS_Store"))
                .rows())
        .hasSize(ROWS);
    assertThatThrownBy(
            new TextFixture("a.json.zip", zip("a.json", "b.json")).set("error_mode", "skip_row")
                ::rows)
        .hasMessageContainingAll("several files", "Excel workbook", "b.json");
  }

  @Test
  void aZipThatIsCutShortOrChangedFails() throws IOException {
    byte[] whole = zip("a.json");
    for (int missing = 1; missing < 120; missing += 3) {
      assertThatThrownBy(
              new TextFixture("a.json.zip", Arrays.copyOf(whole, whole.length - missing)).select()
                  ::rows)
          .as("%d bytes less", missing)
          .hasMessageContaining("truncated");
    }
    byte[] stored = streamedZip(ZipEntry.STORED);
    stored[new String(stored, ISO_8859_1).indexOf("39999")] = '7';
    assertThatThrownBy(new TextFixture("a.json.zip", stored)::rows)
        .hasMessageContaining("checksum");
  }

  @Test
  void aZip64IsRead() throws IOException {
    assertThat(new TextFixture("a.json.zip", streamedZip(ZipEntry.DEFLATED)).rows()).hasSize(ROWS);
  }

  private static byte[] streamedZip(int method) throws IOException {
    var bytes = new ByteArrayOutputStream();
    var entry = new ZipArchiveEntry("a.json");
    entry.setMethod(method);
    if (method == ZipEntry.STORED) {
      var checksum = new CRC32();
      checksum.update(TEXT);
      entry.setCrc(checksum.getValue());
      entry.setSize(TEXT.length);
    }
    try (var zip = new ZipArchiveOutputStream(bytes)) {
      zip.setUseZip64(Zip64Mode.Always);
      zip.putArchiveEntry(entry);
      zip.write(TEXT);
      zip.closeArchiveEntry();
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @CsvSource({
    "4f52430a06120408, ORC",
    "4f626a0104166176, Avro",
    "fd377a585a000004, xz",
    "377abcaf271c0004, 7z",
    "000000080000000a081c7b226e22, snappy"
  })
  void anotherFormatIsRefusedByNameInEveryMode(String hex, String name) {
    assertThatThrownBy(
            new TextFixture("a.json", HexFormat.of().parseHex(hex)).set("error_mode", "skip_row")
                ::rows)
        .hasMessageContaining(name);
  }

  @Test
  void aTarInsideGzipIsRefusedByName() throws IOException {
    byte[] archive =
        written(
            TEXT,
            out -> {
              var tar = new TarArchiveOutputStream(new GZIPOutputStream(out));
              var entry = new TarArchiveEntry("a.json");
              entry.setSize(TEXT.length);
              tar.putArchiveEntry(entry);
              tar.write(TEXT);
              tar.closeArchiveEntry();
              tar.close();
              return OutputStream.nullOutputStream();
            });

    assertThatThrownBy(new TextFixture("a.json.gz", archive).set("error_mode", "skip_row")::rows)
        .hasMessageContaining("tar archive");
  }

  @Test
  void textMayStartAsOrcDoes() {
    assertThat(TextFixture.tsv("ORC\tORCID\n1\t2\n").names()).containsExactly("ORC", "ORCID");
  }
}
