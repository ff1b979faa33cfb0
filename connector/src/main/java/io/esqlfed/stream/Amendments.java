package io.esqlfed.stream;

import io.esqlfed.storage.StoredFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applies a log's amendments to its entries. */
public final class Amendments {
  private record AmendedFile(long entry, String path) {}

  private final Map<AmendedFile, Optional<StoredFile>> latest = new HashMap<>();

  /** Entries must be added in their order. */
  public void add(LogEntry entry) {
    for (LogEntry.Amendment amendment : entry.amendments()) {
      latest.put(
          new AmendedFile(amendment.entry(), amendment.logged().path()),
          Optional.ofNullable(amendment.read()));
    }
  }

  /** Returns the files that the entry's batch has read. */
  public List<StoredFile> filesOf(LogEntry entry) {
    return entry.files().stream()
        .flatMap(
            file ->
                latest
                    .getOrDefault(new AmendedFile(entry.number(), file.path()), Optional.of(file))
                    .stream())
        .toList();
  }
}
