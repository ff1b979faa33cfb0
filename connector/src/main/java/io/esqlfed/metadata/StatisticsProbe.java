package io.esqlfed.metadata;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Computes COUNT, MIN and MAX from files' statistics alone. */
public record StatisticsProbe(Format format, ReadRequest request, List<Aggregate> aggregates)
    implements FileProbe<StatisticsProbe.FileTotals> {
  /** This allows for a boxed number or a short text, and its slot. */
  private static final int VALUE_BYTES = 100;

  /** The values are null unless the file's statistics give them all exactly. */
  public record FileTotals(@Nullable List<@Nullable Object> values) implements Serializable {}

  /** Returns a value for each aggregate, or nothing unless every file's statistics are exact. */
  public static Optional<List<@Nullable Object>> aggregate(
      ScanSpec spec, Cluster cluster, List<StoredFile> files, List<Aggregate> aggregates) {
    var cache = new FileMetadataCache(spec.context(), cluster);
    var probe =
        new StatisticsProbe(spec.format(), spec.request(false, Predicate.all()), aggregates);
    List<@Nullable Object> totals = Aggregate.ofNoRows(aggregates);
    // Files are mostly alike, so the first one tells whether the others are worth opening.
    int first = Math.min(1, files.size());
    for (var group : List.of(files.subList(0, first), files.subList(first, files.size()))) {
      for (FileTotals file : cache.get(group, probe)) {
        if (file.values == null) {
          return Optional.empty();
        }
        for (int i = 0; i < totals.size(); i++) {
          totals.set(i, aggregates.get(i).combine(totals.get(i), file.values.get(i)));
        }
      }
    }
    return Optional.of(totals);
  }

  @Override
  public Prober<FileTotals> prober(DatasetContext context) {
    FileFormat reader = FileFormat.of(format, context);
    return file -> {
      try {
        return new FileTotals(reader.aggregate(file, request, aggregates).orElse(null));
      } catch (DamagedFileException e) {
        // The scan of the rows fails on the file or skips it, as the settings say.
        return new FileTotals(null);
      }
    };
  }

  @Override
  public long bytesParsed(long fileLength) {
    return 0;
  }

  @Override
  public long weigh(FileTotals totals) {
    return (long) VALUE_BYTES * aggregates.size();
  }
}
