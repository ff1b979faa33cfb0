package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.catalog.access.Subjects;
import io.esqlfed.catalog.store.Inventory;
import io.esqlfed.dataset.DatasetDefinition;
import java.util.List;
import java.util.Optional;

final class DatasetEndpoint extends Endpoint<DatasetDefinition> {
  DatasetEndpoint(Caller caller) {
    super(caller, Subjects.DATASETS);
  }

  @Override
  Inventory<DatasetDefinition> readAll() {
    return store.datasets();
  }

  @Override
  Optional<DatasetDefinition> find(String name) {
    return store.findDataset(name);
  }

  @Override
  void write(String name, JsonNode json, boolean onlyIfAbsent) {
    DatasetDefinition definition = DatasetDefinition.parse(json);
    caller.requireReach(definition);
    if (onlyIfAbsent) {
      store.createDataset(name, definition);
    } else {
      store.putDataset(name, definition);
    }
  }

  @Override
  void delete(List<String> names) {
    store.deleteDatasets(names);
  }

  @Override
  ObjectNode shown(DatasetDefinition definition) {
    return definition.toJson();
  }

  @Override
  ObjectNode stored(DatasetDefinition definition) {
    return definition.toJson();
  }
}
