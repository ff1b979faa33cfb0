package io.esqlfed.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.setting.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/**
 * Keeps a folder of small log files whose values drift from file to file, and makes queries on
 * them.
 */
final class RandomLogs {
  private static final List<String> TEXTS =
      List.of("", "a", "b,\"c\"", "two\nlines", "é", "z".repeat(70) + "1", "z".repeat(70) + "2");

  private final Random random;
  private final boolean isCsv;
  private final String format;
  private final Path folder;
  private final Map<Path, Boolean> isFaulty = new LinkedHashMap<>();
  private int nextId;

  RandomLogs(Random random, String format, Path folder) {
    this.random = random;
    this.format = format;
    this.isCsv = format.equals("csv");
    this.folder = folder;
  }

  /**
   * Each change returns a description of itself. An unusual file has one odd value, field or
   * record.
   */
  String add(boolean isUnusual) throws IOException {
    return write(
        folder.resolve(
            "p=%d/%d.%s%s".formatted(random.nextInt(3), nextId, format, pick("", "", ".gz"))),
        isUnusual);
  }

  String replace(boolean isUnusual) throws IOException {
    return write(anyFile(), isUnusual);
  }

  String delete() throws IOException {
    Path file = anyFile();
    if (isFaulty.size() > 2) {
      Files.delete(file);
      isFaulty.remove(file);
    }
    return "delete " + file.getFileName();
  }

  long faults() {
    return isFaulty.values().stream().filter(faulty -> faulty).count();
  }

  private Path anyFile() {
    return List.copyOf(isFaulty.keySet()).get(random.nextInt(isFaulty.size()));
  }

  private String write(Path file, boolean isUnusual) throws IOException {
    String oddity =
        isUnusual ? pick("text", "fraction", "field", "broken", "cut", "local time") : "";
    int rows = 1 + random.nextInt(25);
    int oddRow = random.nextInt(rows);
    String lineEnd = pick("\n", "\r\n");
    var text =
        new StringBuilder(
            isCsv ? "id,n,x,s,t,user" + (oddity.equals("field") ? ",extra" : "") + lineEnd : "");
    for (int row = 0; row < rows; row++) {
      ObjectNode record = record(row == oddRow ? oddity : "");
      if (isCsv && oddity.equals("field") && !record.has("extra")) {
        record.putNull("extra");
      }
      text.append(isCsv ? asCsv(record) : record)
          .append(row == oddRow && oddity.equals("broken") ? ",1,2" : "")
          .append(lineEnd);
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    if (file.toString().endsWith(".gz")) {
      var compressed = new ByteArrayOutputStream();
      try (var out = new GZIPOutputStream(compressed)) {
        out.write(bytes);
      }
      bytes = compressed.toByteArray();
    }
    Files.createDirectories(file.getParent());
    Files.write(file, Arrays.copyOf(bytes, bytes.length - (oddity.equals("cut") ? 12 : 0)));
    isFaulty.put(file, isUnusual);
    return "write %s %s".formatted(file.getFileName(), oddity);
  }

  private ObjectNode record(String oddity) {
    int id = nextId++;
    ObjectNode record =
        Json.object()
            .put("id", id)
            .put("n", random.nextInt(8) == 0 ? null : id / 5 + random.nextInt(3));
    record.put(
        "x",
        Double.parseDouble(
            pick("0.0", "1.5", "-2.25", id + ".5", id + ".5", id % 40 == 0 ? "-0.0" : "3.5")));
    record.put(
        "s",
        random.nextInt(6) == 0 ? null : TEXTS.get((id / 7 + random.nextInt(2)) % TEXTS.size()));
    record.put("t", timeOf(id).replace("Z", oddity.equals("local time") ? "" : "Z"));
    if (random.nextInt(4) == 0) {
      record.putNull("user");
    } else {
      record.putObject("user").put("name", "u" + id / 10);
    }
    return switch (oddity) {
      case "text" -> record.put("n", "many");
      case "fraction" -> record.put("n", 2.5);
      case "field" -> record.put("extra", id);
      default -> record;
    };
  }

  private static String timeOf(int id) {
    return Instant.parse("2024-03-09T00:00:01Z").plusSeconds(id * 1800L).toString();
  }

  private static String asCsv(ObjectNode record) {
    return Json.list(record, value -> value.isObject() ? value.get("name") : value).stream()
        .map(
            value ->
                value.isNull()
                    ? ""
                    : value.isTextual()
                        ? '"' + value.asText().replace("\"", "\"\"") + '"'
                        : value.asText())
        .collect(Collectors.joining(","));
  }

  String query() {
    String column = pick("id", "n", "x", "s", "t", "extra", isCsv ? "user" : "user.name");
    String where =
        " WHERE " + condition() + pick("", "", " OR " + condition(), " AND " + condition());
    // Which of the two zeros is the least depends on the order of the rows.
    String totals =
        "count(*), count(#), min(#)$, max(#)$"
            .replace("#", column)
            .replace("$", column.equals("x") ? " + 0" : "");
    return switch (random.nextInt(7)) {
      case 0, 1 -> "SELECT * FROM t" + where;
      case 2 -> "SELECT count(*), sum(id) FROM t" + where;
      case 3 -> "SELECT " + totals + " FROM t" + pick("", " WHERE p = 1", " GROUP BY p");
      case 4 -> "SELECT count(*) FROM t";
      case 5 ->
          "SELECT a.id, a.n FROM t a JOIN (SELECT /*+ BROADCAST */ id FROM t WHERE id %% 50 = %d) b ON a.id = b.id"
              .formatted(random.nextInt(50));
      default ->
          "SELECT id, %1$s FROM t%2$s ORDER BY %1$s %3$s %4$s, id LIMIT %5$s"
              .formatted(
                  column,
                  pick("", where),
                  pick("ASC", "DESC"),
                  pick("NULLS FIRST", "NULLS LAST"),
                  pick("1", "7"));
    };
  }

  private String condition() {
    int id = random.nextInt(nextId);
    String operator = pick("=", "=", "<", ">=", "<>");
    return pick(
        "id %s %d".formatted(operator, id),
        "id IN (%d, %d)".formatted(id, id + 40),
        "n %s '%d'".formatted(operator, id / 5),
        "x %s %s".formatted(operator, pick("0", id + ".5")),
        "s %s '%s'".formatted(operator, TEXTS.get(id % TEXTS.size())),
        "s LIKE 'zz%'",
        "t %s '%s'".formatted(operator, timeOf(id).replace("Z", pick("Z", ""))),
        (isCsv ? "user" : "user.name") + " = 'u" + id / 10 + "'",
        pick("n", "user", "extra", "s") + pick(" IS NULL", " IS NOT NULL"));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
