package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.catalog.access.Privilege;
import io.esqlfed.catalog.access.Subjects;
import io.esqlfed.catalog.source.Author;
import io.esqlfed.catalog.source.DataSourceDefinition;
import io.esqlfed.catalog.store.InUseException;
import io.esqlfed.catalog.store.Inventory;
import io.esqlfed.catalog.store.UnreadableException;
import io.esqlfed.console.http.Refusal.Status;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

final class DataSourceEndpoint extends Endpoint<DataSourceDefinition> {
  private static final int MAX_NAMED_DATASETS = 10;

  DataSourceEndpoint(Caller caller) {
    super(caller, Subjects.DATA_SOURCES);
  }

  @Override
  Inventory<DataSourceDefinition> readAll() {
    return store.dataSources();
  }

  @Override
  Optional<DataSourceDefinition> find(String name) {
    return store.findDataSource(name);
  }

  @Override
  void write(String name, JsonNode definition, boolean onlyIfAbsent) {
    if (caller.isRestricted()) {
      caller.requireReach(store.draftDataSource(name, definition, Author.REMOTE));
    }
    if (onlyIfAbsent) {
      store.createDataSource(name, definition, Author.REMOTE);
    } else {
      store.putDataSource(name, definition, Author.REMOTE);
    }
  }

  /** The store's own refusal would name datasets that the caller may not see. */
  @Override
  void delete(List<String> names) {
    try {
      store.deleteDataSources(names);
    } catch (InUseException e) {
      List<String> visible =
          e.datasets().stream()
              .filter(name -> caller.may(Privilege.READ_METADATA, Subjects.DATASETS, name))
              .toList();
      String users =
          visible.isEmpty()
              ? "datasets that this key may not see"
              : visible.stream()
                  .limit(MAX_NAMED_DATASETS)
                  .collect(
                      Collectors.joining(
                          ", ", "", visible.size() > MAX_NAMED_DATASETS ? " and more" : ""));
      throw new Refusal(
          Status.RESOURCE_IN_USE,
          "Data source '%s' is in use by %s. Delete its datasets first"
              .formatted(e.dataSource(), users));
    } catch (UnreadableException e) {
      throw caller.isRestricted()
          ? new Refusal(
              Status.NEWER_DEFINITION,
              "A dataset that was made by a newer esqlfed may need the data source")
          : e;
    }
  }

  @Override
  ObjectNode shown(DataSourceDefinition definition) {
    return definition.toJson();
  }

  @Override
  ObjectNode stored(DataSourceDefinition definition) {
    return definition.toStoredJson();
  }
}
