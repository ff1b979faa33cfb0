package io.esqlfed.stream;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the files of one batch. It is stored as a gzip member of JSON lines, so that entries are
 * merged by joining their bytes.
 *
 * @param number counts from 0, which is the entry of the files that a new stream passed over
 * @param batch is Spark's id of the batch, or null in entry 0 and in an entry of amendments
 */
public record LogEntry(
    long number, @Nullable Long batch, List<StoredFile> files, List<Amendment> amendments) {
  /**
   * Says that a replayed batch did not read a file as its entry has it.
   *
   * @param read is the version that it read instead, or null if it left the file out
   */
  public record Amendment(long entry, StoredFile logged, @Nullable StoredFile read) {}

  private static final int FORMAT_VERSION = 1;
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

  LogEntry(long number, @Nullable Long batch, List<StoredFile> files) {
    this(number, batch, files, List.of());
  }

  byte[] toBytes() {
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = JSON.createGenerator(new GZIPOutputStream(bytes))) {
      out.setRootValueSeparator(null);
      ObjectNode header =
          Json.object()
              .put("format_version", FORMAT_VERSION)
              .put("entry", number)
              .put("batch", batch)
              .put("files", files.size());
      for (Amendment amendment : amendments) {
        header
            .withArray("amendments")
            .addArray()
            .add(amendment.entry())
            .add(toJson(amendment.logged()))
            .add(amendment.read() == null ? JSON.nullNode() : toJson(amendment.read()));
      }
      writeLine(header, out);
      for (StoredFile file : files) {
        writeLine(toJson(file), out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Reads each entry in the content of the file at that path. */
  static void read(String path, byte[] content, Consumer<LogEntry> action) {
    try (MappingIterator<JsonNode> lines =
        JSON.readerFor(JsonNode.class)
            .readValues(new GZIPInputStream(new ByteArrayInputStream(content)))) {
      while (lines.hasNextValue()) {
        action.accept(next(path, lines));
      }
    } catch (IOException | NoSuchElementException e) {
      throw new EsqlfedException(
          "%s is damaged (%s). Restore it from a copy.".formatted(path, e), e);
    }
  }

  private static LogEntry next(String path, MappingIterator<JsonNode> lines) throws IOException {
    JsonNode header = lines.nextValue();
    if (header.path("format_version").intValue() != FORMAT_VERSION) {
      throw new EsqlfedException(
          "%s has format_version %s, so it was made by a newer esqlfed. Upgrade to go on."
              .formatted(path, header.get("format_version")));
    }
    List<StoredFile> files = new ArrayList<>();
    while (files.size() < header.path("files").intValue()) {
      files.add(toFile(lines.nextValue()));
    }
    List<Amendment> amendments = new ArrayList<>();
    for (JsonNode amendment : header.path("amendments")) {
      amendments.add(
          new Amendment(
              amendment.path(0).longValue(),
              toFile(amendment.path(1)),
              amendment.hasNonNull(2) ? toFile(amendment.get(2)) : null));
    }
    return new LogEntry(
        header.path("entry").longValue(),
        header.hasNonNull("batch") ? header.get("batch").longValue() : null,
        files,
        amendments);
  }

  private static JsonNode toJson(StoredFile file) {
    return JSON.createArrayNode()
        .add(file.path())
        .add(file.length())
        .add(file.modifiedNanos())
        .add(file.etag());
  }

  private static StoredFile toFile(JsonNode file) {
    return new StoredFile(
        file.path(0).asText(),
        file.path(1).longValue(),
        file.path(2).longValue(),
        file.path(3).textValue());
  }

  private static void writeLine(JsonNode line, JsonGenerator out) throws IOException {
    out.writeTree(line);
    out.writeRaw('\n');
  }
}
