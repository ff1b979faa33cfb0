package io.esqlfed.index;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.setting.Json;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Describes a segment without its entries.
 *
 * @param filterBytes holds the size of the Bloom filters, by the position of their column
 * @param weight estimates the memory that all its entries take
 */
public record SegmentHeader(SegmentLayout layout, Map<Integer, Long> filterBytes, long weight)
    implements Serializable {
  String toJson() {
    ObjectNode json =
        Json.object()
            .put("inference", layout.settings().inference())
            .put("scan", layout.settings().scan())
            .put("weight", weight);
    ArrayNode columns = json.putArray("columns");
    for (int i = 0; i < layout.columns().size(); i++) {
      columns.add(layout.columns().get(i).toJson().put("bloom_bytes", filterBytes.get(i)));
    }
    return json.toString();
  }

  static SegmentHeader parse(String text) {
    JsonNode json = Json.parse("header", text);
    JsonNode columns = json.path("columns");
    Map<Integer, Long> filterBytes =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).hasNonNull("bloom_bytes"))
            .boxed()
            .collect(Collectors.toMap(i -> i, i -> columns.get(i).path("bloom_bytes").longValue()));
    var layout =
        new SegmentLayout(
            new ReadingSettings(json.path("inference").asText(), json.path("scan").asText()),
            Json.list(columns, IndexedColumn::parse),
            Set.copyOf(filterBytes.keySet()));
    return new SegmentHeader(layout, filterBytes, json.path("weight").longValue());
  }
}
