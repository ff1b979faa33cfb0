package io.esqlfed.plan;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Predicate.Operator;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.read.Scans;
import io.esqlfed.schema.Column;
import io.esqlfed.storage.InventedStorage;
import io.esqlfed.storage.Storage;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.unsafe.types.UTF8String;

/** Holds a dataset over an invented listing, planned up to the selection of its files. */
public record InventedDataset(DatasetFiles files, PartitionColumns columns) {
  /** These mappings declare a time, a region and a number, so no full listing is needed. */
  static final String DECLARED =
      """
      {"dynamic": false, "properties":
        {"t": {"type": "date"}, "region": {"type": "keyword"}, "n": {"type": "long"}}}""";

  /** Takes settings as alternating names and values. The file columns are the declared ones. */
  static InventedDataset of(Storage storage, String resource, String... settings) {
    return of(storage, definition(resource, settings), Limits.DEFAULT);
  }

  static InventedDataset of(Storage storage, DatasetDefinition definition, Limits limits) {
    DatasetContext context = Scans.context(definition, storage, limits);
    return of(DatasetFiles.discover(context), context, definition.mappings().declared(false));
  }

  static InventedDataset of(DatasetFiles files, DatasetContext context, List<Column> columns) {
    return new InventedDataset(
        files,
        ResolvedDataset.partitionColumns(
            context, files.keyTypes(context.names()), columns, List.of()));
  }

  public static DatasetDefinition definition(String resource, String... settings) {
    Map<String, String> options = new HashMap<>(Map.of("resource", resource));
    for (int i = 0; i < settings.length; i += 2) {
      options.put(settings[i], settings[i + 1]);
    }
    return DatasetDefinition.of(options);
  }

  static Predicate is(String column, Operator operator, Object value) {
    return new Predicate.Comparison(
        ColumnPath.parse(column),
        operator,
        value instanceof String text ? UTF8String.fromString(text) : value);
  }

  static Predicate and(Predicate... terms) {
    return new Predicate.And(List.of(terms));
  }

  static long micros(String instant) {
    return Instant.parse(instant).toEpochMilli() * 1000;
  }

  List<String> select(Predicate filter) {
    return select(filter, new QueryListings());
  }

  List<String> select(Predicate filter, QueryListings query) {
    return InventedStorage.names(files.select(columns, filter, query).files());
  }
}
