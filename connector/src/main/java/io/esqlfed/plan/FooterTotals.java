package io.esqlfed.plan;

import io.esqlfed.filter.Values;
import io.esqlfed.format.ScanSpec;
import io.esqlfed.format.parquet.Aggregate;
import io.esqlfed.format.parquet.FooterAnswer;
import io.esqlfed.format.parquet.ParquetFormat;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** COUNT, MIN and MAX over Parquet files, from their footers alone. */
public final class FooterTotals {
  private FooterTotals() {}

  /** A value for each aggregate, as {@link Values} has it; empty unless every footer is exact. */
  public static Optional<List<@Nullable Object>> of(
      ResolvedDataset dataset,
      Cluster cluster,
      List<StoredFile> files,
      ScanSpec spec,
      List<Aggregate> aggregates) {
    var survey = new FileSurvey(dataset.context(), cluster);
    var question = new Question(spec, aggregates);
    @Nullable Object[] totals =
        aggregates.stream().map(aggregate -> isCount(aggregate) ? 0L : null).toArray();
    // Files are mostly alike, so the first one tells whether asking the others is worth it.
    int first = Math.min(1, files.size());
    for (List<StoredFile> some :
        List.of(files.subList(0, first), files.subList(first, files.size()))) {
      for (FileTotals file : survey.ask(some, question)) {
        if (!file.exact()) {
          return Optional.empty();
        }
        for (int i = 0; i < totals.length; i++) {
          totals[i] = fold(aggregates.get(i), totals[i], file.values().get(i));
        }
      }
    }
    return Optional.of(Arrays.asList(totals));
  }

  private static boolean isCount(Aggregate aggregate) {
    return aggregate.kind() == Aggregate.Kind.ROWS || aggregate.kind() == Aggregate.Kind.COUNT;
  }

  private static @Nullable Object fold(
      Aggregate aggregate, @Nullable Object total, @Nullable Object value) {
    if (total == null || value == null) {
      return total == null ? value : total;
    } else if (isCount(aggregate)) {
      return (Long) total + (Long) value;
    }
    boolean smaller = Values.compare(value, total) < 0;
    return smaller == (aggregate.kind() == Aggregate.Kind.MIN) ? value : total;
  }

  private record FileTotals(boolean exact, List<@Nullable Object> values) implements Serializable {}

  private record Question(ScanSpec spec, List<Aggregate> aggregates)
      implements FileQuestion<FileTotals> {
    /** A boxed number or a short text, and its slot. */
    private static final int VALUE_BYTES = 100;

    @Override
    public Answerer<FileTotals> answerer(DatasetContext context) {
      var format = new ParquetFormat(context.definition(), context.limits(), context.rebaseModes());
      return file -> {
        FooterAnswer answer =
            format.aggregate(file, new ByteRange(0, file.length()), spec, aggregates);
        return new FileTotals(answer.undecided().isEmpty(), answer.values());
      };
    }

    @Override
    public long bytesParsed(long fileLength) {
      return 0;
    }

    @Override
    public long weigh(FileTotals totals) {
      return (long) VALUE_BYTES * totals.values().size();
    }
  }
}
