package io.esqlfed.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.FileFormat;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.schema.DatasetSchema;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Json;

/** Holds one version of the schema in a {@code schema_location}, with what it was resolved for. */
record SchemaVersion(Format format, boolean nests, DatasetSchema schema) {
  static SchemaVersion of(ResolvedDataset dataset) {
    return new SchemaVersion(
        dataset.format(), dataset.fileFormat().nests(), dataset.storedSchema());
  }

  static SchemaVersion parse(String path, byte[] content) {
    try {
      JsonNode json = Json.parse("it", new String(content, UTF_8));
      DatasetSchema schema = DatasetSchema.parse(json);
      return new SchemaVersion(
          Settings.FORMAT.parse(json.required("format").asText()).orElseThrow(),
          json.required("nests").asBoolean(),
          schema);
    } catch (RuntimeException e) {
      throw new EsqlfedException("Cannot read the schema in " + path + ": " + e.getMessage(), e);
    }
  }

  byte[] toBytes() {
    return schema
        .toJson()
        .put("format", format.label())
        .put("nests", nests)
        .toPrettyString()
        .getBytes(UTF_8);
  }

  /** Refuses settings under which the stored columns would mean something else. */
  void checkFor(DatasetContext context, String folder) {
    Format wanted = context.definition().find(Settings.FORMAT).orElse(format);
    if (wanted != format || FileFormat.of(format, context).nests() != nests) {
      throw new EsqlfedException(
          "The schema in %s is for another %s. Set that back, or use another schema_location."
              .formatted(
                  folder, wanted != format ? "format, " + format.label() : "value of flatten"));
    }
  }
}
