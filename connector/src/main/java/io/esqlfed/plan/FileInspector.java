package io.esqlfed.plan;

import static java.util.Objects.requireNonNull;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.Sample;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.metadata.FileMetadataCache;
import io.esqlfed.metadata.SchemaProbe;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.storage.StoredFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Chooses the files that a dataset's schema is inferred from, and inspects them. */
final class FileInspector {

  private final DatasetContext context;
  private final DatasetDefinition definition;
  private final DatasetFiles files;
  private final FileFormat format;
  private final FileMetadataCache cache;
  private final boolean lenient;
  private final List<Column> declared;

  FileInspector(
      DatasetContext context,
      Cluster cluster,
      DatasetFiles files,
      FileFormat format,
      boolean lenient,
      List<Column> declared) {
    this.context = context;
    this.definition = context.definition();
    this.files = files;
    this.format = format;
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
      return inspect(listed, listed);
    }
    List<StoredFile> all = files.files();
    if (definition.schemaResolution() != SchemaResolution.FIRST_FILE_WINS) {
      boolean everyFile = definition.isSet(Settings.SCHEMA_RESOLUTION);
      return inspect(everyFile ? all : FileSample.choose(all), all);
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
        .map(file -> inspect(List.of(file), List.of(file)).get(0))
        .filter(file -> !file.schema().columns().isEmpty())
        .findFirst();
  }

  /** Samples the chosen files, then reads all files in full if the dataset is small enough. */
  private List<InspectedFile> inspect(List<StoredFile> chosen, List<StoredFile> all) {
    List<InspectedFile> sampled = probe(chosen, share(chosen.size()));
    OptionalLong fullBytes = format.fullInferenceBytes();
    if (fullBytes.isEmpty()
        || definition.isSet(Settings.SCHEMA_SAMPLE_SIZE)
        || estimatedText(sampled, all) > fullBytes.getAsLong()) {
      return sampled;
    }
    Map<String, InspectedFile> whole = new HashMap<>();
    sampled.stream()
        .filter(file -> text(file).isWhole())
        .forEach(file -> whole.put(file.path(), file));
    List<StoredFile> rest = all.stream().filter(file -> !whole.containsKey(file.path())).toList();
    probe(rest, sample(1, fullBytes.getAsLong())).forEach(file -> whole.put(file.path(), file));
    return all.stream().map(file -> requireNonNull(whole.get(file.path()))).toList();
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
  private static double estimatedText(List<InspectedFile> sampled, List<StoredFile> all) {
    double text = sampled.stream().mapToDouble(file -> text(file).estimatedBytes()).sum();
    double stored = sampled.stream().mapToDouble(InspectedFile::length).sum();
    return text / Math.max(1, stored) * all.stream().mapToDouble(StoredFile::length).sum();
  }

  private static FileSchema.Text text(InspectedFile file) {
    return requireNonNull(file.schema().text());
  }

  private List<InspectedFile> probe(List<StoredFile> chosen, Sample sample) {
    List<FileSchema> schemas =
        cache.get(
            chosen,
            new SchemaProbe(files.format(), sample, definition.get(Settings.SCHEMA_SAMPLE_RATIO)));
    return IntStream.range(0, chosen.size())
        .mapToObj(
            i -> new InspectedFile(chosen.get(i).path(), chosen.get(i).length(), schemas.get(i)))
        .toList();
  }
}
