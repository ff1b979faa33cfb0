package io.esqlfed.index;

import static java.util.Objects.requireNonNull;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.infer.FileSchemaJson;
import io.esqlfed.format.infer.SchemaGroups;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds the schemas that the index has for some of a dataset's files, each inferred from every
 * record.
 *
 * @param groups has like files merged, in no order
 * @param paths names all the files in the groups
 */
public record IndexedSchemas(List<InspectedFile> groups, Set<String> paths) {
  public static final IndexedSchemas NONE = new IndexedSchemas(List.of(), Set.of());

  /** Holds the groups of a segment, and the rows that had a schema. */
  record SegmentSchemas(List<InspectedFile> groups, BitSet found) implements Serializable {}

  /** Merges the schemas of those rows, in that order. */
  record GroupsProbe(List<Integer> rows, boolean mayMix, NameMatching names)
      implements SegmentProbe<SegmentSchemas> {
    @Override
    public SegmentSchemas from(SegmentReader segment, DatasetContext context) {
      List<ChunkHead> heads = segment.heads();
      List<@Nullable Object> schemas = segment.schemas();
      var groups = new SchemaGroups(names, mayMix);
      var found = new BitSet();
      for (int row : rows) {
        if (schemas.get(row) instanceof String json) {
          StoredFile file = heads.get(row).file();
          groups.add(
              new InspectedFile(file.path(), file.length(), FileSchemaJson.read(json, names)));
          found.set(row);
        }
      }
      return new SegmentSchemas(groups.groups(), found);
    }

    @Override
    public long weighValue(SegmentSchemas schemas) {
      return 20L * rows.size()
          + schemas.groups().stream().mapToLong(group -> group.schema().weight()).sum();
    }
  }

  private record FirstChunk(IndexSegment segment, int row) {}

  public static IndexedSchemas of(DatasetIndex index, Format format, List<StoredFile> files) {
    if (index.segments().isEmpty()) {
      return NONE;
    }
    Map<IndexSegment, Map<Integer, StoredFile>> bySegment = locate(index, format, files);
    DatasetContext context = index.context();
    boolean mayMix =
        !FileFormat.of(format, context).expectsEveryColumn()
            && context.definition().schemaResolution() != SchemaResolution.STRICT;
    List<IndexedSchemas> parts =
        Requests.map(
            List.copyOf(bySegment.entrySet()),
            Runtime.getRuntime().availableProcessors(),
            part -> read(index, part.getKey(), part.getValue(), mayMix));
    return new IndexedSchemas(
        parts.stream().flatMap(part -> part.groups.stream()).toList(),
        parts.stream().flatMap(part -> part.paths.stream()).collect(Collectors.toSet()));
  }

  /** Returns each segment's files by their rows, in the files' order. */
  private static Map<IndexSegment, Map<Integer, StoredFile>> locate(
      DatasetIndex index, Format format, List<StoredFile> files) {
    String settings = ReadingSettings.ofInference(index.context(), format);
    Map<String, FirstChunk> firsts = new HashMap<>();
    Map<String, StoredFile> listed = Coverage.byIdentity(files);
    for (IndexSegment segment : index.segments()) {
      boolean applies = segment.layout().settings().inference().equals(settings);
      for (int row = 0; applies && row < segment.chunks().size(); row++) {
        ChunkHead chunk = segment.chunks().get(row);
        StoredFile file = listed.get(chunk.file().identity());
        if (file != null && chunk.range().start() == 0 && chunk.isOf(file)) {
          firsts.putIfAbsent(file.path(), new FirstChunk(segment, row));
        }
      }
    }
    Map<IndexSegment, Map<Integer, StoredFile>> bySegment = new LinkedHashMap<>();
    for (StoredFile file : files) {
      FirstChunk first = firsts.get(file.path());
      if (first != null) {
        bySegment
            .computeIfAbsent(first.segment(), unused -> new LinkedHashMap<>())
            .put(first.row(), file);
      }
    }
    return bySegment;
  }

  private static IndexedSchemas read(
      DatasetIndex index, IndexSegment segment, Map<Integer, StoredFile> files, boolean mayMix) {
    var probe = new GroupsProbe(List.copyOf(files.keySet()), mayMix, index.context().names());
    SegmentSchemas schemas = index.probe(List.of(segment), probe).get(segment);
    if (schemas == null) {
      return NONE;
    }
    // The listing may write a path with another scheme than the index does.
    Map<String, String> paths = new HashMap<>();
    schemas.found().stream()
        .forEach(
            row ->
                paths.put(
                    segment.chunks().get(row).file().path(),
                    requireNonNull(files.get(row)).path()));
    return new IndexedSchemas(
        schemas.groups().stream()
            .map(
                group ->
                    new InspectedFile(
                        requireNonNull(paths.get(group.path())),
                        group.length(),
                        group.schema(),
                        group.files()))
            .toList(),
        Set.copyOf(paths.values()));
  }
}
