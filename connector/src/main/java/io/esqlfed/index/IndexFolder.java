package io.esqlfed.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Holds the files of one dataset's index: a definition for each name, and the segments that they
 * share. A segment only states facts about versions of files, so any set of segments is a right
 * index. That is why writers need no lock, and why one that is killed does no harm.
 */
public record IndexFolder(Storage storage, String location) implements Serializable {
  private static final int FORMAT_VERSION = 1;
  private static final Pattern SEGMENT =
      Pattern.compile("segment-v(\\d{1,9})-[-0-9a-f]+\\.parquet");
  private static final String DEFINITION = ".esqlfed-index.json";

  /** With its escapes and suffix, a name stays within the 255 bytes that file systems allow. */
  private static final int MAX_ESCAPED_NAME = 200;

  /**
   * Holds what one listing found.
   *
   * @param segments has the newest first
   * @param newer has the segments in a later format than this release reads
   */
  public record Contents(
      List<StoredFile> definitions, List<StoredFile> segments, List<StoredFile> newer) {}

  public Contents list() {
    var contents = new Contents(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    storage.list(
        path(""),
        entry -> {
          if (entry instanceof StoredFile file) {
            Matcher segment = SEGMENT.matcher(file.name());
            if (segment.matches()) {
              (Integer.parseInt(segment.group(1)) > FORMAT_VERSION
                      ? contents.newer
                      : contents.segments)
                  .add(file);
            } else if (file.name().endsWith(DEFINITION)) {
              contents.definitions.add(file);
            }
          }
          return true;
        });
    contents.segments.sort(Comparator.comparing(StoredFile::name).reversed());
    return contents;
  }

  /** Returns the columns that get Bloom filters, by the name of their index. */
  public Map<String, List<ColumnPath>> definitions() {
    Map<String, List<ColumnPath>> columns = new TreeMap<>();
    for (StoredFile file : list().definitions()) {
      String name = URLDecoder.decode(StringUtils.removeEnd(file.name(), DEFINITION), UTF_8);
      storage.read(file.path()).ifPresent(content -> columns.put(name, parse(file, name, content)));
    }
    return columns;
  }

  private static List<ColumnPath> parse(StoredFile file, String name, byte[] content) {
    try {
      JsonNode json = Json.parse("it", new String(content, UTF_8));
      if (json.path("format_version").intValue() != FORMAT_VERSION) {
        throw new EsqlfedException("it has format_version " + json.get("format_version"));
      }
      return Json.list(
          json.required("columns"), path -> new ColumnPath(Json.list(path, JsonNode::asText)));
    } catch (IllegalArgumentException e) {
      throw new EsqlfedException(
          "Cannot read %s: %s. Drop the index %s and create it again."
              .formatted(file.path(), e.getMessage(), name),
          e);
    }
  }

  /** Returns the name as it is stored, which ignores case, or throws if it cannot be. */
  public static String storedName(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (name.isEmpty() || URLEncoder.encode(lower, UTF_8).length() > MAX_ESCAPED_NAME) {
      throw new EsqlfedException(
          "An index needs a name of 1 to %d ASCII letters, or fewer other ones."
              .formatted(MAX_ESCAPED_NAME));
    }
    return lower;
  }

  public void define(String name, List<ColumnPath> columns) {
    ObjectNode json = Json.object().put("format_version", FORMAT_VERSION);
    ArrayNode paths = json.putArray("columns");
    columns.forEach(column -> column.segments().forEach(paths.addArray()::add));
    storage.write(
        definitionPath(name), json.toPrettyString().getBytes(UTF_8), /* overwrite= */ true);
  }

  /** Drops a name, and the segments if no name is left. Returns whether there was such an index. */
  public boolean drop(String name) {
    boolean existed = storage.find(definitionPath(name)).isPresent();
    if (existed) {
      storage.delete(definitionPath(name));
    }
    if (list().definitions().isEmpty()) {
      deleteAll();
    }
    return existed;
  }

  public void deleteAll() {
    files().forEach(file -> storage.delete(file.path()));
  }

  /**
   * Moves the index in place of any other there. The definitions go last, so they show a whole one.
   */
  public void moveTo(IndexFolder target) {
    target.deleteAll();
    for (StoredFile file : files()) {
      storage
          .read(file.path())
          .ifPresent(
              content ->
                  target.storage.write(target.path(file.name()), content, /* overwrite= */ true));
    }
    deleteAll();
  }

  void addSegment(byte[] content) {
    String name =
        String.format(
            Locale.ROOT,
            "segment-v%d-%013d-%s.parquet",
            FORMAT_VERSION,
            System.currentTimeMillis(),
            UUID.randomUUID());
    storage.write(path(name), content, /* overwrite= */ true);
  }

  private List<StoredFile> files() {
    Contents contents = list();
    return Stream.of(contents.segments, contents.newer, contents.definitions)
        .flatMap(List::stream)
        .toList();
  }

  private String definitionPath(String name) {
    return path(URLEncoder.encode(storedName(name), UTF_8) + DEFINITION);
  }

  private String path(String name) {
    return StringUtils.appendIfMissing(storage.qualify(location), "/") + name;
  }
}
