package io.esqlfed.spark;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.discovery.Listing;
import io.esqlfed.filter.Predicate;
import io.esqlfed.index.ChunkHead;
import io.esqlfed.index.Coverage;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexedChunk;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.metadata.DialectProbe;
import io.esqlfed.metadata.DialectProbe.FileDialect;
import io.esqlfed.partition.KeyColumn;
import io.esqlfed.partition.Partitioning;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.MergedColumn;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.setting.Format;
import io.esqlfed.spark.internal.Rows;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Builds the rows of the {@link Inspection}s that need no scan. */
final class InspectionRows {
  private static final FileDialect NOT_OPENED = new FileDialect(null, null);

  private InspectionRows() {}

  /** Needs no schema, so it works where inference fails. */
  static List<InternalRow> files(
      DatasetContext context,
      Supplier<ResolvedDataset> resolved,
      Cluster cluster,
      StructType wanted) {
    boolean opensFiles =
        !Collections.disjoint(List.of(wanted.fieldNames()), List.of("dialect", "error"));
    DatasetFiles files = DatasetFiles.discover(context);
    Partitioning partitioning = context.definition().partitioning();
    Listing listing = files.listAll();
    List<StoredFile> kept = listing.files();
    List<FileDialect> dialects =
        opensFiles
            ? DialectProbe.of(
                asScanned(context, files.format(), resolved), cluster, files.format(), kept)
            : Collections.nCopies(kept.size(), NOT_OPENED);
    List<InternalRow> rows = new ArrayList<>();
    for (int i = 0; i < kept.size(); i++) {
      rows.add(file(kept.get(i), partitioning.keysOf(kept.get(i)), null, dialects.get(i)));
    }
    listing.excluded().forEach(out -> rows.add(file(out.file(), null, out.rule(), NOT_OPENED)));
    return rows;
  }

  /** Inference may find past a delimited file's head that its backslashes are escapes. */
  private static DatasetContext asScanned(
      DatasetContext context, Format format, Supplier<ResolvedDataset> resolved) {
    try {
      return format.delimiter == null ? context : resolved.get().context();
    } catch (EsqlfedException e) {
      return context;
    }
  }

  private static InternalRow file(
      StoredFile file, @Nullable Map<?, ?> partition, @Nullable String rule, FileDialect dialect) {
    Long modified =
        file.modifiedNanos() == 0 ? null : TimeUnit.NANOSECONDS.toMicros(file.modifiedNanos());
    return Rows.of(
        file.path(),
        file.length(),
        modified,
        partition,
        rule,
        dialect.description(),
        dialect.error());
  }

  static List<InternalRow> columns(ResolvedDataset dataset) {
    List<InternalRow> rows = new ArrayList<>();
    for (ResolvedColumn resolved : dataset.evidence()) {
      Column column = resolved.column();
      if (column.origin() == Column.Origin.PARTITION_KEY || column.isParent()) {
        continue;
      }
      String type = column.type().catalogString();
      String origin = column.isDeclared() ? "declared" : "inferred";
      if (resolved.found() == null) {
        rows.add(Rows.of(column.name(), type, origin, column.source().dotted(), null, 0L, null));
        continue;
      }
      for (MergedColumn.FileType seen : resolved.found().fileTypes()) {
        rows.add(
            Rows.of(
                column.name(),
                type,
                origin,
                column.source().dotted(),
                seen.type().catalogString(),
                (long) seen.files(),
                seen.exampleFile()));
      }
    }
    for (KeyColumn key : dataset.partitions().keyColumns()) {
      rows.add(Rows.of(key.name(), key.type().catalogString(), "partition", null, null, 0L, null));
    }
    return rows;
  }

  static List<InternalRow> index(ResolvedDataset dataset, DatasetIndex index) {
    List<StoredFile> files = dataset.allFiles();
    ScanSpec spec = dataset.scanSpec(dataset.schema(), Predicate.all(), Long.MAX_VALUE);
    var coverage = new Coverage(index, spec, files, column -> true, chunk -> true);
    return files.stream().map(file -> indexed(file, coverage)).toList();
  }

  private static InternalRow indexed(StoredFile file, Coverage coverage) {
    List<IndexedChunk> chunks = coverage.chunksOf(file);
    List<ChunkHead> heads = chunks.stream().map(IndexedChunk::head).toList();
    List<String> problems =
        heads.stream().map(ChunkHead::problem).filter(Objects::nonNull).toList();
    Coverage.IndexState state = coverage.stateOf(file);
    String filtered =
        chunks.stream()
            .map(chunk -> chunk.segment().layout())
            .flatMap(layout -> layout.filtered().stream().sorted().map(layout.columns()::get))
            .map(column -> column.path().quoted())
            .distinct()
            .collect(Collectors.joining(", "));
    return Rows.of(
        file.path(),
        file.length(),
        state.name().toLowerCase(Locale.ROOT),
        (long) heads.size(),
        (long) problems.size(),
        state == Coverage.IndexState.INDEXED && problems.isEmpty()
            ? heads.stream().mapToLong(ChunkHead::rows).sum()
            : null,
        filtered.isEmpty() ? null : filtered,
        problems.isEmpty() ? null : problems.get(0));
  }

  static List<InternalRow> warnings(ResolvedDataset dataset) {
    return dataset.warnings().stream()
        .map(warning -> Rows.of(warning.code(), warning.message()))
        .toList();
  }
}
