package io.esqlfed.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.Settings;
import io.esqlfed.partition.KeyColumn;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.schema.KeyType;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.Storage;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Keeps, in a checkpoint, the types of partition keys that are inferred anew at each start, so that
 * a change is noticed.
 */
public record KeyTypeRecord(Storage storage, String sourceFolder) {
  private static final int FORMAT_VERSION = 1;

  /** Checks the keys that neither a declaration nor a stored schema fixes. */
  public void check(ResolvedDataset dataset) {
    if (!dataset.context().definition().isSet(Settings.SCHEMA_LOCATION)) {
      check(
          dataset.partitions().keyColumns().stream()
              .filter(key -> key.declared() == null)
              .collect(Collectors.toMap(KeyColumn::key, KeyColumn::inferred)));
    }
  }

  void check(Map<String, KeyType> keys) {
    String path = sourceFolder + "/keys.json";
    JsonNode stored =
        storage
            .read(path)
            .map(content -> Json.parse(path, new String(content, UTF_8)))
            .orElse(null);
    if (stored != null && stored.path("format_version").intValue() != FORMAT_VERSION) {
      throw new EsqlfedException(path + " was made by a newer esqlfed. Upgrade to go on.");
    }
    ObjectNode json =
        stored == null ? Json.object().put("format_version", FORMAT_VERSION) : stored.deepCopy();
    keys.forEach(
        (key, inferred) -> {
          String type = inferred.dataType().sql();
          String earlier = json.path("types").path(key).asText(type);
          if (!earlier.equals(type)) {
            throw new EsqlfedException(
                "The partition key %s was %s when this stream last started, but its folders now make it %s. Declare it in the schema."
                    .formatted(key, earlier, type));
          }
          json.withObject("/types").put(key, type);
        });
    if (!keys.isEmpty() && !json.equals(stored)) {
      storage.write(path, json.toString().getBytes(UTF_8), /* overwrite= */ true);
    }
  }
}
