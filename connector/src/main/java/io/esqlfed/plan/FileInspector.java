package io.esqlfed.plan;

import static java.util.Objects.requireNonNull;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.Sample;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexedSchemas;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.metadata.FileMetadataCache;
import io.esqlfed.metadata.SchemaProbe;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.storage.StoredFile;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Chooses the files that a dataset's schema is inferred from, and inspects them. */
final class FileInspector {

  private final DatasetContext context;
  private final DatasetDefinition definition;
  private final DatasetFiles files;
  private final FileFormat format;
  private final FileMetadataCache cache;
  private final DatasetIndex index;
  private final boolean lenient;
  private final List<Column> declared;

  FileInspector(
      DatasetContext context,
      Cluster cluster,
      DatasetIndex index,
      DatasetFiles files,
      boolean lenient,
      List<Column> declared) {
    this.context = context;
    this.definition = context.definition();
    this.files = files;
    this.format = FileFormat.of(files.format(), context);
    this.index = index;
    this.cache = new FileMetadataCache(context, cluster);
    this.lenient = lenient;
    this.declared = declared;
  }

  List<InspectedFile> inspect() {
    if (!definition.mappings().dynamic()) {
      if (definition.schemaResolution() != SchemaResolution.STRICT) {
        return List.of();
      }
      List<StoredFile> listed = allFiles();
      return inspect(listed, UnaryOperator.identity());
    }
    List<StoredFile> all = files.files();
    if (definition.schemaResolution() != SchemaResolution.FIRST_FILE_WINS) {
      boolean everyFile = definition.isSet(Settings.SCHEMA_RESOLUTION);
      return inspect(all, everyFile ? UnaryOperator.identity() : FileSample::choose);
    }
    // The listing so far may be a sample in which no file has columns.
    return firstWithColumns(all).or(() -> firstWithColumns(allFiles())).stream().toList();
  }

  private List<StoredFile> allFiles() {
    return DatasetFiles.nonEmpty(files.listAll());
  }

  /** Skips files that have neither header nor record, such as an empty gzip stream. */
  private Optional<InspectedFile> firstWithColumns(List<StoredFile> candidates) {
    return candidates.stream()
        .map(file -> inspect(List.of(file), UnaryOperator.identity()).get(0))
        .filter(file -> !file.schema().columns().isEmpty())
        .findFirst();
  }

  /** Takes the schemas that the index has, and inspects the other files as if there were none. */
  private List<InspectedFile> inspect(
      List<StoredFile> all, UnaryOperator<List<StoredFile>> choose) {
    boolean takesIndex =
        format.infersTypes()
            && definition.find(Settings.SCHEMA_SAMPLE_SIZE).orElse(Long.MAX_VALUE)
                == Long.MAX_VALUE;
    IndexedSchemas indexed =
        takesIndex ? IndexedSchemas.of(index, files.format(), all) : IndexedSchemas.NONE;
    Map<String, InspectedFile> found = new HashMap<>();
    indexed.groups().forEach(group -> found.put(group.path(), group));
    if (indexed.paths().size() < all.size()) {
      List<StoredFile> chosen = choose.apply(all);
      probe(without(chosen, indexed.paths()), share(chosen.size()), found);
      inspectWholeIfSmall(all, indexed.paths(), found);
    }
    return all.stream().map(file -> found.get(file.path())).filter(Objects::nonNull).toList();
  }

  private void inspectWholeIfSmall(
      List<StoredFile> all, Set<String> indexed, Map<String, InspectedFile> found) {
    OptionalLong fullBytes = format.fullInferenceBytes();
    if (fullBytes.isPresent()
        && !definition.isSet(Settings.SCHEMA_SAMPLE_SIZE)
        && estimatedText(found.values(), all) <= fullBytes.getAsLong()) {
      Set<String> whole = new HashSet<>(indexed);
      found.values().stream()
          .filter(file -> text(file).isWhole())
          .forEach(file -> whole.add(file.path()));
      probe(without(all, whole), sample(1, fullBytes.getAsLong()), found);
    }
  }

  private static List<StoredFile> without(List<StoredFile> files, Set<String> paths) {
    return files.stream().filter(file -> !paths.contains(file.path())).toList();
  }

  /** Returns each file's share of the sample, when that many files are sampled. */
  private Sample share(int count) {
    if (!format.infersTypes()) {
      // A schema stored in the file does not depend on the share, so the cache key omits it.
      return new Sample(0, 0, false, definition.skipsDamage(), declared, context.names());
    }
    Optional<Long> size = definition.find(Settings.SCHEMA_SAMPLE_SIZE);
    long rows = FileSample.rowShare(size.orElse(format.defaultSampleRows()), count);
    return sample(rows, size.isPresent() ? 0 : FileSample.byteShare(count));
  }

  private Sample sample(long rows, long bytes) {
    return new Sample(rows, bytes, lenient, definition.skipsDamage(), declared, context.names());
  }

  /** Estimates the bytes of text in all files, assuming they compress like the sampled ones. */
  private static double estimatedText(Collection<InspectedFile> sampled, List<StoredFile> all) {
    double text = sampled.stream().mapToDouble(file -> text(file).estimatedBytes()).sum();
    double stored = sampled.stream().mapToDouble(InspectedFile::length).sum();
    return text / Math.max(1, stored) * all.stream().mapToDouble(StoredFile::length).sum();
  }

  private static FileSchema.Text text(InspectedFile file) {
    return requireNonNull(file.schema().text());
  }

  private void probe(List<StoredFile> chosen, Sample sample, Map<String, InspectedFile> found) {
    List<FileSchema> schemas =
        cache.get(
            chosen,
            new SchemaProbe(files.format(), sample, definition.get(Settings.SCHEMA_SAMPLE_RATIO)));
    for (int i = 0; i < chosen.size(); i++) {
      StoredFile file = chosen.get(i);
      found.put(file.path(), new InspectedFile(file.path(), file.length(), schemas.get(i)));
    }
  }
}
