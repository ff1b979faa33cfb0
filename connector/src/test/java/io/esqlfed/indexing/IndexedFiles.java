package io.esqlfed.indexing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.ColumnPath;
import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.format.BytesInMemory;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.plan.SchemaResolver;
import io.esqlfed.read.Scans;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.InventedStorage;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Keeps files in memory, under identities that are the same in every run, and indexes them without
 * Spark.
 */
final class IndexedFiles {
  /** Runs a job for each item, so that each file gets a segment of its own at first. */
  private static final Cluster ONE_BY_ONE =
      new Cluster() {
        @Override
        public <I, T> List<T> run(List<I> items, Job<I, T> job) {
          return items.stream().flatMap(item -> job.run(List.of(item)).stream()).toList();
        }
      };

  final List<String> opened = new ArrayList<>();
  final List<Warning> warnings = new ArrayList<>();
  private final Map<String, byte[]> contents = new TreeMap<>();
  private final Map<String, String> settings =
      new HashMap<>(Map.of("resource", "logs", "target_split_size", "100b"));

  void put(String name, String text) {
    contents.put("logs/" + name, text.getBytes(UTF_8));
  }

  void remove(String name) {
    contents.remove("logs/" + name);
  }

  IndexUpdate.UpdateResult update(IndexFolder folder, List<ColumnPath> columns) {
    DatasetIndex.IndexAccess access = access(folder);
    return new IndexUpdate(access, index -> resolve(access.context(), index), 2).run(columns);
  }

  DatasetIndex index(IndexFolder folder) {
    return new DatasetIndex(access(folder));
  }

  ResolvedDataset resolve(DatasetIndex index) {
    return resolve(context(), index);
  }

  /** Describes every entry of an index, in the order of files and offsets. */
  static List<String> entriesIn(IndexFolder folder) {
    return folder.list().segments().stream()
        .flatMap(
            segment -> SegmentCheck.entriesOf(folder.storage(), segment).orElseThrow().stream())
        .map(
            entry ->
                List.of(
                        entry.head(),
                        String.valueOf(entry.schema()),
                        entry.columns().stream()
                            .map(
                                column ->
                                    Arrays.asList(
                                        column.nulls(),
                                        column.min(),
                                        column.max(),
                                        Arrays.toString(column.filter())))
                            .toList())
                    .toString())
        .sorted()
        .toList();
  }

  private static ResolvedDataset resolve(DatasetContext context, DatasetIndex index) {
    return new SchemaResolver(context, DatasetFiles.discover(context), null)
        .infer(ONE_BY_ONE, false, index);
  }

  private DatasetIndex.IndexAccess access(IndexFolder folder) {
    return new DatasetIndex.IndexAccess(folder, context(), ONE_BY_ONE, warnings::add, true);
  }

  private DatasetContext context() {
    var storage =
        new InventedStorage(true) {
          @Override
          public FileBytes open(StoredFile file) {
            String name = file.path().substring(ROOT.length());
            synchronized (opened) {
              opened.add(name);
            }
            return BytesInMemory.of(file.path(), contents.get(name));
          }
        };
    contents.forEach(
        (name, bytes) ->
            storage.add(name, bytes.length, 1 + Math.abs((long) Arrays.hashCode(bytes))));
    return Scans.context(DatasetDefinition.of(settings), storage, Limits.DEFAULT);
  }
}
