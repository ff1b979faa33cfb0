package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.EsqlfedException;
import io.esqlfed.console.output.Failures;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.discovery.Resource;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import java.time.ZoneOffset;

/**
 * Looks for a dataset's first file, without Spark, so that the page can question a resource and
 * learn its format.
 */
record ResourceCheck(DatasetDefinition definition, Storage storage) {
  JsonNode toJson() {
    ObjectNode json = Json.object();
    Resource.parse(definition.resource()).patterns().stream()
        .filter(entry -> Location.parse(entry).scheme().isEmpty() && !Location.isLocal(entry))
        .findFirst()
        .ifPresent(
            entry ->
                json.put(
                    "problem",
                    "%s is a relative path, which each program looks for in another place. For this server it means %s"
                        .formatted(entry, storage.qualify(entry))));
    try {
      // Under a declared schema, a resource that matches nothing is no error.
      var context =
          new DatasetContext(
              definition.withMappings(Mappings.NONE),
              storage,
              Limits.DEFAULT,
              NameMatching.IGNORE_CASE,
              RebaseModes.UNSET,
              ZoneOffset.UTC);
      DatasetFiles.peekFormat(context)
          .ifPresentOrElse(
              format -> json.put("format", format.label()),
              () -> json.put("problem", "No file matches " + definition.resource()));
    } catch (EsqlfedException e) {
      json.put("problem", Failures.message(e));
    }
    return json;
  }
}
