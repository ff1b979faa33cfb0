package io.esqlfed.indexing;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.index.ChunkEntry;
import io.esqlfed.index.SegmentReader;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.HeldBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads segments whole and deletes those that are damaged, which a query may notice only much
 * later.
 */
record SegmentCheck(Storage storage) implements Cluster.Job<StoredFile, Warning> {
  @Override
  public List<Warning> run(List<StoredFile> segments) {
    List<Warning> warnings = new ArrayList<>();
    for (StoredFile segment : segments) {
      try {
        entriesOf(storage, segment);
      } catch (DamagedFileException e) {
        storage.delete(segment.path());
        warnings.add(new Warning("index_repaired", e.problem() + " Its files are indexed again."));
      }
    }
    return warnings;
  }

  /** Returns nothing if the segment is gone, as it is once another update has merged it. */
  static Optional<List<ChunkEntry>> entriesOf(Storage storage, StoredFile segment) {
    try (FileBytes stored = storage.open(segment)) {
      return Optional.of(
          new SegmentReader(segment.isRemote() ? new HeldBytes(stored) : stored, storage)
              .entries());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (EsqlfedException e) {
      if (storage.find(segment.path()).isPresent()) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
