package io.esqlfed.stream;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StorageErrors;
import io.esqlfed.storage.StoredFile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the versions of a dataset's schema in a folder, each in a file that is written once. A
 * batch that met new fields leaves a note there with its files, until their fields are in a
 * version.
 */
public final class SchemaLocation {
  private static final Pattern VERSION = Pattern.compile("schema-\\d{6}\\.json");
  private static final String NOTE = "pending-";

  private final Storage storage;
  private final String folder;

  public SchemaLocation(Storage storage, String location) {
    this.storage = storage;
    this.folder = StringUtils.appendIfMissing(storage.qualify(location), "/");
  }

  Optional<SchemaVersion> latest(DatasetContext context) {
    return latest(context, versionNames());
  }

  /**
   * Resolves a dataset from the latest version, which is null if there is none, and stores its
   * schema if that differs.
   */
  ResolvedDataset update(
      DatasetContext context, Function<@Nullable SchemaVersion, ResolvedDataset> resolve) {
    while (true) {
      List<String> names = versionNames();
      SchemaVersion latest = latest(context, names).orElse(null);
      ResolvedDataset dataset = resolve.apply(latest);
      SchemaVersion version = SchemaVersion.of(dataset);
      boolean isNew =
          latest == null
              ? !dataset.files().files().isEmpty()
              : !version.schema().toJson().equals(latest.schema().toJson());
      if (!isNew || write(names, version)) {
        return dataset;
      }
    }
  }

  /** Returns false if another reader has stored the next version first. */
  private boolean write(List<String> names, SchemaVersion version) {
    int number =
        names.isEmpty()
            ? 1
            : Integer.parseInt(StringUtils.getDigits(names.get(names.size() - 1))) + 1;
    try {
      storage.write(
          folder + String.format(Locale.ROOT, "schema-%06d.json", number),
          version.toBytes(),
          /* overwrite= */ false);
      return true;
    } catch (EsqlfedException e) {
      if (versionNames().equals(names)) {
        throw e;
      }
      return false;
    }
  }

  void addNote(List<StoredFile> files) {
    storage.write(
        folder + NOTE + UUID.randomUUID() + ".json.gz",
        new LogEntry(0, null, files).toBytes(),
        /* overwrite= */ false);
  }

  /** Hands over the files of each note, and deletes the note if the action returns. */
  void takeNotes(Consumer<List<StoredFile>> action) {
    for (String name : storage.fileNames(folder)) {
      if (name.startsWith(NOTE)) {
        storage
            .read(folder + name)
            .ifPresent(
                content ->
                    LogEntry.read(folder + name, content, note -> action.accept(note.files())));
        storage.delete(folder + name);
      }
    }
  }

  private List<String> versionNames() {
    return storage.fileNames(folder).stream().filter(VERSION.asMatchPredicate()).sorted().toList();
  }

  private Optional<SchemaVersion> latest(DatasetContext context, List<String> names) {
    if (names.isEmpty()) {
      return Optional.empty();
    }
    String path = folder + names.get(names.size() - 1);
    SchemaVersion version =
        SchemaVersion.parse(
            path, storage.read(path).orElseThrow(() -> StorageErrors.vanished(path)));
    version.checkFor(context, folder);
    return Optional.of(version);
  }
}
