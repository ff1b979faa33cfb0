package io.esqlfed.indexing;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.format.Splitting;
import io.esqlfed.index.ChunkHead;
import io.esqlfed.index.Coverage;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.index.IndexedChunk;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.plan.Splits;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.Split;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.StoredFile;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Brings a dataset's index up to date, and reads only the files that it does not cover. */
public final class IndexUpdate {
  /**
   * The first round reads under the columns that a sample shows. If the files' full schemas change
   * those, a second reads the files that have such a column.
   */
  private static final int ROUNDS = 2;

  /** Some file systems keep times in steps of up to this length. */
  private static final Duration COARSE_TICK = Duration.ofSeconds(2);

  /**
   * Says what an update did.
   *
   * @param reads counts a file once for each round that read it
   */
  public record UpdateResult(int reads, int files, long indexedFiles, long badChunks, long bytes) {
    /** Returns this result with the reads of an earlier update added. */
    public UpdateResult after(UpdateResult earlier) {
      return new UpdateResult(earlier.reads + reads, files, indexedFiles, badChunks, bytes);
    }
  }

  private final DatasetIndex.IndexAccess access;
  private final Function<DatasetIndex, ResolvedDataset> resolve;
  private final int cores;

  /** The function resolves the dataset anew, with a given look at its index. */
  public IndexUpdate(
      DatasetIndex.IndexAccess access, Function<DatasetIndex, ResolvedDataset> resolve, int cores) {
    this.access = access;
    this.resolve = resolve;
    this.cores = cores;
  }

  /** The named columns get Bloom filters. */
  public UpdateResult run(Collection<ColumnPath> named) {
    IndexFolder folder = access.folder();
    IndexFolder.Contents contents = folder.list();
    if (!contents.newer().isEmpty()) {
      throw new EsqlfedException(
          contents.newer().get(0).path()
              + " was made by a newer esqlfed. Upgrade, or drop the index.");
    }
    access
        .cluster()
        .run(contents.segments(), new SegmentCheck(folder.storage()))
        .forEach(access.warnings());
    int reads = 0;
    for (int round = 1; ; round++) {
      var index = new DatasetIndex(access);
      var target = new UpdateTarget(resolve.apply(index), access.context(), named);
      List<StoredFile> missing = target.missingFrom(index);
      reads += read(missing, target);
      if (missing.isEmpty() || round == ROUNDS) {
        return finish(target, reads);
      }
    }
  }

  private int read(List<StoredFile> files, UpdateTarget target) {
    awaitNextTick(files);
    ScanSpec spec = target.spec();
    List<List<Split>> shares =
        Splits.plan(
            files.stream().map(Split::whole).toList(),
            new Splitting(0, Splitting.SMALLEST, Splitting.SMALLEST),
            spec.context().definition(),
            cores);
    var job =
        new IndexingJob(
            access.folder(),
            target.layout(),
            spec,
            access.context().forFormat(spec.format()),
            target.wholeSample());
    return access.cluster().run(shares, job).stream().mapToInt(Integer::intValue).sum();
  }

  /** Where times are coarse, a file could change again within its tick and keep its identity. */
  private static void awaitNextTick(List<StoredFile> files) {
    Instant newest =
        files.stream()
            .filter(file -> !file.isRemote() || file.etag() == null)
            .filter(file -> file.modifiedNanos() % TimeUnit.SECONDS.toNanos(1) == 0)
            .map(file -> Instant.ofEpochSecond(0, file.modifiedNanos()))
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH);
    long left = Duration.between(Instant.now(), newest.plus(COARSE_TICK)).toMillis();
    Requests.pause(Math.max(0, Math.min(left, COARSE_TICK.toMillis())));
  }

  private UpdateResult finish(UpdateTarget target, int reads) {
    var index = new DatasetIndex(access);
    Coverage coverage = target.coverageIn(index);
    List<IndexedChunk> chunks =
        target.files().stream().flatMap(file -> coverage.chunksOf(file).stream()).toList();
    Compaction.run(access.folder(), target.layout(), index.segments(), chunks, access.cluster());
    List<ChunkHead> bad =
        chunks.stream().map(IndexedChunk::head).filter(head -> !head.isClean()).toList();
    if (!bad.isEmpty()) {
      access
          .warnings()
          .accept(
              new Warning(
                  "index_bad_data",
                  "Every query must read the chunks that have bad data, and inspect=index lists their files. The first of %d is in %s: %s"
                      .formatted(bad.size(), bad.get(0).file().path(), bad.get(0).problem())));
    }
    return new UpdateResult(
        reads,
        target.files().size(),
        target.files().stream()
            .filter(file -> coverage.stateOf(file) == Coverage.IndexState.INDEXED)
            .count(),
        bad.size(),
        access.folder().list().segments().stream().mapToLong(StoredFile::length).sum());
  }
}
