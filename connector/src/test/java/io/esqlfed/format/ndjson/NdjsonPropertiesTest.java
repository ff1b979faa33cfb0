package io.esqlfed.format.ndjson;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.format.TextFixture;
import io.esqlfed.read.Reject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NdjsonPropertiesTest {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  private static final String LONG_KEY = "a_key_that_is_longer_than_three_words";
  private static final String SCHEMA =
      "n long, x double, s string, b boolean, `o.é` string, `o.p.n` long, l array<long>, "
          + LONG_KEY
          + " long";
  private static final List<String> POINTERS =
      List.of("/n", "/x", "/s", "/b", "/o/é", "/o/p/n", "/l", "/" + LONG_KEY);

  @Property(seed = "31", tries = 500)
  void recordsReadAsJacksonReadsThemInEveryShapeAndAtEverySplitAndBufferSize(@ForAll long seed)
      throws IOException {
    var random = new Random(seed);
    List<ObjectNode> records =
        Stream.generate(() -> record(random)).limit(1 + random.nextInt(25)).toList();
    ObjectWriter compact =
        random.nextBoolean()
            ? JSON.writer()
            : JSON.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);
    ObjectWriter any = random.nextBoolean() ? compact : compact.withDefaultPrettyPrinter();
    int shape = random.nextInt(6);
    String text =
        switch (shape) {
          case 0 -> any.writeValueAsString(records);
          case 1 ->
              any.writeValueAsString(
                  Map.of(
                      "page",
                      new TreeMap<>(Map.of("before", 12345, "rows", records, "then", records))));
          case 2 -> join(records, compact, "");
          case 3 -> join(records, compact.withDefaultPrettyPrinter(), "\n").replace("{ }", "{\n}");
          default -> join(records, compact, random.nextBoolean() ? "\n" : " \r\n\r\n");
        };
    TextFixture table =
        table(text).declare(SCHEMA).withSizes(1 + random.nextInt(400), 4 + random.nextInt(300));
    if (shape == 1) {
      table.set("records_path", "page.rows");
    }

    assertThat(table.rows()).isEqualTo(records.stream().map(NdjsonPropertiesTest::row).toList());
  }

  @Property(seed = "32", tries = 600)
  void aLineIsMalformedExactlyWhenJacksonRefusesIt(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    List<String> lines = new ArrayList<>(List.of("{}"));
    while (lines.size() < 20) {
      var line = new StringBuilder(JSON.writeValueAsString(record(random)).replace("😀", ""));
      int at = random.nextInt(line.length());
      String other =
          random.nextBoolean() ? "" : "" + "\"\\,:[]}0-.eu \t\1".charAt(random.nextInt(15));
      lines.add(line.replace(at, at + random.nextInt(2), other).toString().strip());
    }
    TextFixture table =
        table(String.join("\n", lines))
            .declare("none string")
            .set("error_mode", "skip_row")
            .withSizes(1 + random.nextInt(900), 4 + random.nextInt(300));

    assertThat(table.rejects())
        .extracting(Reject::raw)
        .isEqualTo(lines.stream().filter(line -> !isObject(line)).toList());
    assertThat(table.rows())
        .hasSize((int) lines.stream().filter(NdjsonPropertiesTest::isObject).count());
  }

  @Property(seed = "33", tries = 300)
  void aValueAfterAPredictedKeyIsValidExactlyWhenJacksonTakesIt(@ForAll long seed)
      throws IOException {
    var random = new Random(seed);
    List<String> pieces =
        List.of(
            "-",
            "0",
            "7",
            "1234567",
            "12345678",
            ".",
            "e",
            "E",
            "+",
            "\"",
            "\"",
            "\\",
            "é",
            " ",
            "\t",
            "true",
            "false",
            "null",
            "fals",
            "x");
    List<String> lines = new ArrayList<>(List.of("{\"v\":1}"));
    while (lines.size() < 60) {
      lines.add(
          random
              .ints(1 + random.nextInt(5), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining("", "{\"v\":", "}")));
    }
    List<String> expected = new ArrayList<>();
    for (String line : lines.stream().filter(NdjsonPropertiesTest::isObject).toList()) {
      JsonNode value = JSON.readTree(line).get("v");
      expected.add(
          value.isTextual() || value.isNull()
              ? value.textValue()
              : line.substring("{\"v\":".length(), line.length() - 1).strip());
    }

    assertThat(
            table(String.join("\n", lines))
                .declare("v string")
                .set("error_mode", "skip_row")
                .values())
        .isEqualTo(expected);
  }

  private static TextFixture table(String text) {
    return new TextFixture("a.ndjson", text.getBytes(UTF_8));
  }

  private static boolean isObject(String line) {
    try {
      return JSON.readTree(line).isObject();
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private static String join(List<ObjectNode> records, ObjectWriter writer, String between)
      throws IOException {
    List<String> written = new ArrayList<>();
    for (ObjectNode record : records) {
      written.add(writer.writeValueAsString(record));
    }
    return String.join(between, written);
  }

  private static ObjectNode record(Random random) {
    List<Consumer<ObjectNode>> members =
        new ArrayList<>(
            List.of(
                node -> node.put("n", random.nextLong() >> random.nextInt(64)),
                node ->
                    node.put("x", random.nextGaussian() * Math.pow(10, random.nextInt(30) - 15)),
                node -> node.put("s", random.nextInt(6) == 0 ? null : text(random)),
                node -> node.put("b", random.nextBoolean()),
                node ->
                    node.putObject("o")
                        .put("é", text(random))
                        .putObject("p")
                        .put("n", random.nextInt()),
                node -> node.putArray("l").add(random.nextInt(9)).addNull(),
                node -> node.put(LONG_KEY, random.nextInt(100)),
                node -> node.put(LONG_KEY.replace("words", "wordz"), text(random)),
                node ->
                    node.putArray("other" + random.nextInt(30))
                        .addObject()
                        .put("deep", text(random))
                        .putArray("er")));
    if (random.nextInt(3) == 0) {
      Collections.shuffle(members, random);
    }
    ObjectNode record = JSON.createObjectNode();
    members.stream()
        .filter(member -> random.nextInt(5) > 0)
        .forEach(member -> member.accept(record));
    return record;
  }

  private static String text(Random random) {
    List<String> pieces =
        List.of("a", "plain words", "\"", "\\", "\n", "\0", "é", "€", "😀", "}", "]", ",");
    return random
        .ints(random.nextInt(6), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(Collectors.joining());
  }

  private static List<Object> row(JsonNode record) {
    return POINTERS.stream().map(pointer -> value(record.at(pointer))).toList();
  }

  private static Object value(JsonNode node) {
    if (node.isArray()) {
      return IntStream.range(0, node.size()).mapToObj(i -> value(node.get(i))).toList();
    } else if (node.isIntegralNumber()) {
      return node.longValue();
    }
    return node.isMissingNode() ? null : JSON.convertValue(node, Object.class);
  }
}
