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
import io.esqlfed.storage.HeldBytes;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.WatchedBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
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

  /**
   * A file is read for its schema and then for its chunks. Up to this size, it is fetched only
   * once.
   */
  private static final long MAX_HELD_BYTES = 32 << 20;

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
    try {
      var watched = new WatchedBytes(stored);
      index(file, file.length() <= MAX_HELD_BYTES ? new HeldBytes(watched) : watched, writer);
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

  private void index(StoredFile file, FileBytes bytes, SegmentWriter writer) throws IOException {
    String schema = schemaOf(bytes);
    long size = Math.min(CHUNK_BYTES, spec.context().definition().get(Settings.TARGET_SPLIT_SIZE));
    boolean maySplit =
        spec.fileFormat().splitting().maxSplitPoints() > 0 && !Codec.isNamedBy(file.path());
    try (var reader = new ChunkReader(spec, layout)) {
      for (long start = 0; start < file.length(); ) {
        // The last chunk is never tiny, so that the check for a row of totals sees the file's last
        // rows.
        long end =
            maySplit && file.length() - start > size + size / 2 ? start + size : file.length();
        ChunkEntry entry =
            reader.read(
                bytes,
                new Split(file, new ByteRange(start, end), start == 0, true, ValueRange.UNKNOWN),
                schema);
        writer.add(entry);
        start = entry.head().range().end();
      }
    }
  }

  /** A file whose inference fails gets no schema, so queries sample it and meet the same error. */
  private @Nullable String schemaOf(FileBytes bytes) throws IOException {
    if (sample == null) {
      return null;
    }
    try {
      FileSchema schema = FileFormat.of(spec.format(), inspection).inspect(bytes, sample);
      return requireNonNull(schema.text()).isWhole() ? FileSchemaJson.write(schema) : null;
    } catch (EsqlfedException e) {
      return null;
    }
  }
}
