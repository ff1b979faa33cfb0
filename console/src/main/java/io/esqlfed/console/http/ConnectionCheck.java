package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.EsqlfedException;
import io.esqlfed.catalog.access.Privilege;
import io.esqlfed.catalog.access.Subjects;
import io.esqlfed.catalog.source.Author;
import io.esqlfed.catalog.source.DataSourceDefinition;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.console.output.Failures;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.SettingException;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Tests whether a data source, stored or not, can list a place in S3 and read a file there. */
record ConnectionCheck(Storage storage, String resource) {
  /** Takes the body of a call, and refuses it unless the caller may use that data source. */
  static ConnectionCheck of(JsonNode body, Caller caller) {
    ObjectNode json =
        Json.fields(
                "connection test",
                body,
                List.of("name", "resource", "type", "description", "settings"))
            .deepCopy();
    String name = Json.text(json, "name").orElse("");
    String resource = Json.text(json, "resource").orElse("").strip();
    if (!Location.parse(resource).isS3()) {
      throw new SettingException(
          "Give a bucket or a folder to test with, such as s3://shop/orders/", "resource");
    }
    json.remove(List.of("name", "resource"));
    var dataset = DatasetDefinition.of(Map.of("data_source", name, "resource", resource));
    Definitions store = caller.store();
    if (json.isEmpty()) {
      caller.requireReach(dataset);
      return new ConnectionCheck(store.storage(dataset), resource);
    }
    caller.require(Privilege.CREATE, Subjects.DATA_SOURCES, name);
    DataSourceDefinition draft = store.draftDataSource(name, json, Author.REMOTE);
    caller.requireReach(draft);
    if (store.findDataSource(name).filter(draft::keepsSecretOf).isPresent()) {
      caller.require(Privilege.READ, Subjects.DATA_SOURCES, name);
    }
    return new ConnectionCheck(store.storage(dataset, draft), resource);
  }

  /** A store's refusal is the test's result, and no fault of the call. */
  JsonNode run() throws IOException {
    try {
      return Json.object().put("status", "success").put("message", reach());
    } catch (EsqlfedException e) {
      return Json.object().put("status", "failure").put("message", Failures.message(e));
    }
  }

  private String reach() throws IOException {
    // Of a pattern, only the folder before its first wildcard is tested.
    String path = storage.qualify(resource.replaceFirst("(?s)[^/]*[*?{\\[].*", ""));
    List<StoredFile> found = new ArrayList<>();
    storage.listTree(
        StringUtils.appendIfMissing(path, "/"),
        entry -> !(entry instanceof StoredFile file && file.length() > 0 && found.add(file)));
    if (found.isEmpty() && storage.find(path).orElse(null) instanceof StoredFile file) {
      found.add(file);
    }
    if (found.isEmpty()) {
      return "Listing works. %s has no file, so reading was not tested.".formatted(path);
    }
    try (FileBytes bytes = storage.open(found.get(0))) {
      bytes.read(List.of(new ByteRange(0, Math.min(1, bytes.length()))));
    }
    return "Listing and reading work, as tried on %s.".formatted(found.get(0).path());
  }
}
