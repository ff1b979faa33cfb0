package io.esqlfed.indexing;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Sample;
import io.esqlfed.index.ColumnFit;
import io.esqlfed.index.Coverage;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexedChunk;
import io.esqlfed.index.SegmentLayout;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.storage.StoredFile;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what an index must hold to be up to date: which files, under which columns and filters. */
final class UpdateTarget {
  private final ResolvedDataset dataset;
  private final ScanSpec spec;
  private final SegmentLayout layout;
  private final List<StoredFile> files;

  /** The context is the dataset's before inference added to it. */
  UpdateTarget(ResolvedDataset dataset, DatasetContext given, Collection<ColumnPath> named) {
    this.dataset = dataset;
    spec = dataset.scanSpec(dataset.schema(), Predicate.all(), Long.MAX_VALUE);
    layout = SegmentLayout.of(given, spec, named);
    files = dataset.allFiles();
  }

  ScanSpec spec() {
    return spec;
  }

  SegmentLayout layout() {
    return layout;
  }

  List<StoredFile> files() {
    return files;
  }

  /** Returns the sample that takes every record, or null if no file's schema is ever inferred. */
  @Nullable Sample wholeSample() {
    DatasetDefinition definition = spec.context().definition();
    return dataset.fileFormat().infersTypes() && definition.mappings().dynamic()
        ? new Sample(
            Long.MAX_VALUE,
            0,
            definition.isLenient(),
            false,
            dataset.declared(),
            spec.context().names())
        : null;
  }

  /** A file with neither a time nor an ETag could change unnoticed, so it is never indexed. */
  List<StoredFile> missingFrom(DatasetIndex index) {
    Coverage coverage = coverageIn(index);
    return files.stream()
        .filter(file -> file.modifiedNanos() != 0 || file.etag() != null)
        .filter(file -> coverage.stateOf(file) != Coverage.IndexState.INDEXED)
        .toList();
  }

  Coverage coverageIn(DatasetIndex index) {
    return new Coverage(index, spec, files, column -> true, this::isComplete);
  }

  private boolean isComplete(IndexedChunk chunk) {
    Set<Integer> filtered = chunk.segment().layout().filtered();
    return !chunk.head().isClean()
        || (chunk.head().holdsIn(spec.context().zone().id())
            && layout.filtered().stream()
                .map(chunk.fit()::positionOf)
                .allMatch(
                    position -> position == ColumnFit.NOT_STORED || filtered.contains(position)));
  }
}
