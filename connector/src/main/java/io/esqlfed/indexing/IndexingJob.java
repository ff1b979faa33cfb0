package io.esqlfed.indexing;

import static java.util.Objects.requireNonNull;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.Sample;
import io.esqlfed.format.infer.FileSchemaJson;
import io.esqlfed.index.ChunkEntry;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.index.SegmentLayout;
import io.esqlfed.index.SegmentWriter;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.Split;
import io.esqlfed.read.SplitCursor;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.setting.Codec;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.SharedFetch;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.WatchedBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Reads files in a task, stores their entries as segments, and returns how many files that was.
 *
 * @param inspection is the dataset's context before inference added to it
 * @param sample asks for every record of a file, or is null if the dataset infers nothing
 */
record IndexingJob(
    IndexFolder folder,
    SegmentLayout layout,
    ScanSpec spec,
    DatasetContext inspection,
    @Nullable Sample sample)
    implements Cluster.Job<List<Split>, Integer> {
  /** A smaller chunk would save little beside the cost of opening it. */
  private static final long CHUNK_BYTES = 4 << 20;

  /** The entries of several gigabytes of text fit in this much memory. */
  static final long MAX_WAITING_WEIGHT = 2 * SegmentWriter.MAX_WEIGHT;

  @Override
  public List<Integer> run(List<List<Split>> shares) {
    var writer = new SegmentWriter(folder, layout);
    int indexed = 0;
    Iterator<Split> files = shares.stream().flatMap(List::stream).iterator();
    try (var cursor = new SplitCursor(files, spec.context().storage(), spec.fileFormat(), false)) {
      while (cursor.next()) {
        indexed += indexUnlessChanged(cursor.split().file(), cursor.bytes(), writer) ? 1 : 0;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    writer.flush();
    return List.of(indexed);
  }

  /** A file that has changed or vanished since the listing is left to a later update. */
  private boolean indexUnlessChanged(StoredFile file, FileBytes stored, SegmentWriter writer)
      throws IOException {
    try (var shared = new SharedFetch(new WatchedBytes(stored))) {
      index(file, shared, writer);
      return true;
    } catch (WatchedBytes.StoreFailure e) {
      if (spec.context().storage().find(file.path()).orElse(null) instanceof StoredFile current
          && isSameVersion(file, current)) {
        throw e.reason();
      }
      return false;
    }
  }

  /**
   * A listing and a lookup may round the time differently, and a local ETag differs between
   * machines.
   */
  private static boolean isSameVersion(StoredFile listed, StoredFile current) {
    String etag = listed.isRemote() ? listed.etag() : null;
    boolean hasSameMark =
        etag != null
            ? etag.equals(current.etag())
            : listed.modifiedNanos() == current.modifiedNanos();
    return hasSameMark && listed.length() == current.length();
  }

  /** Inference and conversion parse the text apart, but they share one fetch of it. */
  private void index(StoredFile file, SharedFetch shared, SegmentWriter writer) throws IOException {
    var schema = new FutureTask<>(() -> schemaOf(shared.leader()));
    if (shared.holdsWholeFile()) {
      schema.run();
    } else {
      Future<?> unused = Requests.start(schema);
    }
    List<ChunkEntry> waiting = new ArrayList<>();
    long weight = 0;
    try (var reader = new ChunkReader(spec, layout)) {
      for (long start = 0; start < file.length(); ) {
        ChunkEntry entry = reader.read(shared.follower(), chunkAt(file, start));
        waiting.add(entry);
        weight += entry.weight();
        start = entry.head().range().end();
        // Each entry is stored with the schema, and only so many can wait for it in memory.
        if (start == file.length() || weight > MAX_WAITING_WEIGHT) {
          shared.follower().close();
          String json = Requests.await(schema).orElse(null);
          waiting.forEach(chunk -> writer.add(chunk.withSchema(json)));
          waiting.clear();
        }
      }
    }
  }

  private Split chunkAt(StoredFile file, long start) {
    long size = Math.min(CHUNK_BYTES, spec.context().definition().get(Settings.TARGET_SPLIT_SIZE));
    boolean maySplit =
        spec.fileFormat().splitting().maxSplitPoints() > 0 && !Codec.isNamedBy(file.path());
    // The last chunk is never tiny, so that the check for a row of totals sees the file's last
    // rows.
    long end = maySplit && file.length() - start > size + size / 2 ? start + size : file.length();
    return new Split(file, new ByteRange(start, end), start == 0, true, ValueRange.UNKNOWN);
  }

  /** A file whose inference fails gets no schema, so queries sample it and meet the same error. */
  private Optional<String> schemaOf(FileBytes bytes) throws IOException {
    try (bytes) {
      if (sample == null) {
        return Optional.empty();
      }
      FileSchema schema = FileFormat.of(spec.format(), inspection).inspect(bytes, sample);
      return Optional.of(schema)
          .filter(it -> requireNonNull(it.text()).isWhole())
          .map(FileSchemaJson::write);
    } catch (EsqlfedException e) {
      return Optional.empty();
    }
  }
}
