package io.esqlfed.plan;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.Format;
import io.esqlfed.discovery.Extensions;
import io.esqlfed.storage.StoredFile;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.StructType;

/**
 * A guess at what a scan gives, good enough for Spark to choose which side of a join to broadcast.
 */
public record SizeEstimate(long rows, long bytes) {
  /** How much Parquet and compressed text commonly grow when read. Too much is the safe side. */
  private static final int USUAL_EXPANSION = 5;

  /** Few enough for one round of requests. */
  private static final int MEASURED_FILES = 8;

  /** For reading these columns from these files. */
  public static SizeEstimate of(
      ResolvedDataset dataset, Cluster cluster, List<StoredFile> files, StructType output) {
    double stored = length(files);
    double expanded =
        dataset.format() == Format.PARQUET
            ? stored * USUAL_EXPANSION
            : files.stream()
                .collect(Collectors.groupingBy(file -> Extensions.isCompressed(file.name())))
                .values()
                .stream()
                .mapToDouble(alike -> textLength(alike, new FileSurvey(dataset.context(), cluster)))
                .sum();
    int rowWidth = Math.max(1, dataset.schema().defaultSize());
    int outputWidth = Math.max(1, output.defaultSize());
    double rows =
        Double.isNaN(dataset.rowsPerByte()) ? expanded / rowWidth : stored * dataset.rowsPerByte();
    // Spark's widths take every string as short, so the files' own size is a floor.
    double bytes = Math.max(rows, expanded / rowWidth) * outputWidth;
    return new SizeEstimate(Math.round(rows), Math.round(bytes));
  }

  /** Takes the smaller files to be compressed as well as the largest ones. */
  private static double textLength(List<StoredFile> files, FileSurvey survey) {
    List<StoredFile> largest =
        files.stream()
            .sorted(Comparator.comparingLong(StoredFile::length).reversed())
            .limit(MEASURED_FILES)
            .toList();
    try {
      List<Double> expansions = survey.ask(largest, new ExpansionQuestion());
      double text = 0;
      for (int i = 0; i < largest.size(); i++) {
        text += expansions.get(i) * (double) largest.get(i).length();
      }
      return text / length(largest) * length(files);
    } catch (EsqlfedException e) {
      // The scan reports the fault, unless a runtime filter spares it the file.
      return length(files) * USUAL_EXPANSION;
    }
  }

  private static double length(List<StoredFile> files) {
    return files.stream().mapToDouble(StoredFile::length).sum();
  }
}
