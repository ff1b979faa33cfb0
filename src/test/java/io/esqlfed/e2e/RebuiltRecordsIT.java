package io.esqlfed.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rebuilds each of many random records from its typed, rescued and corrupt columns. */
class RebuiltRecordsIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int RECORDS = 3000;
  private static final String SCHEMA =
      "n int, b boolean, u struct<n:int, v:struct<n:int>>, l array<struct<n:int>>";
  private static final List<String> KEYS = List.of("n", "b", "u", "v", "l", "x", "é \"y\"");
  private static final List<String> CELLS =
      List.of(
          "1", "-20", "9999999999", "1.5", "true", "x", "a,b", "say \"hi\"", "two\nlines", "é", "");

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void json(long seed) throws IOException {
    var random = new Random(seed);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < RECORDS; i++) {
      String line = object(random, 3).toString();
      lines.add(
          random.nextInt(10) == 0
              ? line.substring(0, 1 + random.nextInt(line.length() - 1))
              : line);
    }
    spark.write("a.json", String.join("\n", lines));

    List<ObjectNode> rebuilt = rebuild("a.json", SCHEMA);

    assertThat(rebuilt).hasSize(RECORDS);
    for (int i = 0; i < RECORDS; i++) {
      if (rebuilt.get(i).has("corrupt")) {
        assertThat(rebuilt.get(i)).isEqualTo(JSON.createObjectNode().put("corrupt", lines.get(i)));
        String line = lines.get(i);
        assertThatThrownBy(() -> JSON.readTree(line)).isInstanceOf(IOException.class);
      } else {
        assertThat(rebuilt.get(i)).isEqualTo(JSON.readTree(lines.get(i)));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void csv(long seed) throws IOException {
    var random = new Random(seed);
    List<String> names = List.of("n", "extra", "b", "s");
    var text = new StringBuilder(String.join(",", names) + "\n" + "1,a,true,b\n".repeat(100));
    List<Map<String, String>> expected = new ArrayList<>();
    for (int i = 0; i < RECORDS; i++) {
      int width = random.nextInt(10) == 0 ? 2 + random.nextInt(2) : names.size();
      List<String> cells = random.ints(width, 0, CELLS.size()).mapToObj(CELLS::get).toList();
      String record =
          cells.stream()
              .map(
                  cell ->
                      cell.matches("(?s).*[,\"\n].*")
                          ? '"' + cell.replace("\"", "\"\"") + '"'
                          : cell)
              .collect(Collectors.joining(","));
      Map<String, String> values = new HashMap<>();
      IntStream.range(0, width)
          .filter(field -> !cells.get(field).isEmpty())
          .forEach(field -> values.put(names.get(field), cells.get(field)));
      if (!values.isEmpty()) {
        text.append(record).append('\n');
        expected.add(width == names.size() ? values : Map.of("corrupt", record));
      }
    }
    spark.write("a.csv", text.toString());

    assertThat(
            rebuild("a.csv", "n int, b boolean, s string").stream()
                .skip(100)
                .map(
                    record ->
                        record.properties().stream()
                            .collect(
                                Collectors.toMap(
                                    Map.Entry::getKey, field -> field.getValue().asText())))
                .toList())
        .isEqualTo(expected);
  }

  @Test
  void parquet() throws IOException {
    DuckParquet.write(
        spark,
        "a.parquet",
        """
      SELECT (hash(i) % 3000000000)::BIGINT n, CASE WHEN i % 3 = 0 THEN 'x' || i END x,
        {'n': i, 'x': CASE WHEN i % 5 = 0 THEN [i] END, 'v': CASE WHEN i % 7 = 0 THEN 'text' END} u,
        [{'n': (hash(-i) % 2500000000)::BIGINT, 'x': CASE WHEN i % 2 = 0 THEN i END}] l
      FROM range(10000) t(i)""");
    List<JsonNode> expected = new ArrayList<>();
    for (String record :
        spark.session().read().parquet(spark.path("a.parquet")).toJSON().collectAsList()) {
      expected.add(JSON.readTree(record));
    }

    assertThat(rebuild("a.parquet", SCHEMA).stream().map(RebuiltRecordsIT::withoutNulls).toList())
        .isEqualTo(expected);
  }

  private List<ObjectNode> rebuild(String file, String schema) throws IOException {
    List<ObjectNode> records = new ArrayList<>();
    Dataset<Row> data =
        spark
            .reader(
                "rescued_column",
                "rescued",
                "corrupt_record_column",
                "corrupt",
                "target_split_size",
                "64kb")
            .schema(schema)
            .load(spark.path(file));
    for (String row : data.toJSON().collectAsList()) {
      var record = (ObjectNode) JSON.readTree(row);
      JsonNode rescued = record.remove("rescued");
      records.add(rescued == null ? record : overlay(record, JSON.readTree(rescued.asText())));
    }
    return records;
  }

  /** Objects are merged, and any other rescued value replaces the typed one. */
  private static ObjectNode overlay(ObjectNode typed, JsonNode rescued) {
    for (Map.Entry<String, JsonNode> field : rescued.properties()) {
      JsonNode value = field.getValue();
      typed.set(
          field.getKey(),
          typed.get(field.getKey()) instanceof ObjectNode inner && value.isObject()
              ? overlay(inner, value)
              : value);
    }
    return typed;
  }

  private static JsonNode withoutNulls(JsonNode node) {
    node.properties().removeIf(field -> field.getValue().isNull());
    node.forEach(RebuiltRecordsIT::withoutNulls);
    return node;
  }

  private static ObjectNode object(Random random, int depth) {
    ObjectNode object = JSON.createObjectNode();
    for (int keys = 1 + random.nextInt(4); keys > 0; keys--) {
      String key = KEYS.get(random.nextInt(KEYS.size()));
      object.set(key, value(random, key, depth));
    }
    return object;
  }

  /**
   * A lone value under the array's key would be read as an array of one, so that key has only
   * arrays.
   */
  private static JsonNode value(Random random, String key, int depth) {
    int kind = key.equals("l") ? 0 : random.nextInt(7);
    if (kind == 0) {
      ArrayNode array = JSON.createArrayNode();
      for (int size = 1 + random.nextInt(2); size > 0; size--) {
        array.add(depth > 0 ? object(random, depth - 1) : JSON.valueToTree(7));
      }
      return array;
    } else if (kind <= 2 && depth > 0) {
      return object(random, depth - 1);
    }
    return JSON.valueToTree(
        List.of(random.nextInt(), 1L << 40, 1.5, true, "many", "a\n\"é\"").get(random.nextInt(6)));
  }
}
