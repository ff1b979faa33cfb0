package io.esqlfed.plan;

import io.esqlfed.EsqlfedException;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.metadata.ExpansionProbe;
import io.esqlfed.metadata.FileMetadataCache;
import io.esqlfed.setting.Codec;
import io.esqlfed.storage.StoredFile;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.StructType;

/** Estimates a scan's output well enough for Spark to choose the side of a join to broadcast. */
public record SizeEstimate(long rows, long bytes) {
  /** A file that cannot be measured is assumed to expand this much. Overestimating is safer. */
  private static final int USUAL_EXPANSION = 5;

  /** These are few enough for one round of requests. */
  private static final int MEASURED_FILES = 8;

  public static SizeEstimate of(
      ResolvedDataset dataset, Cluster cluster, List<StoredFile> files, StructType output) {
    double stored = length(files);
    double expanded =
        files.stream()
            .collect(Collectors.groupingBy(file -> Codec.isNamedBy(file.name())))
            .values()
            .stream()
            .mapToDouble(alike -> expandedLength(alike, dataset, cluster))
            .sum();
    int rowWidth = Math.max(1, dataset.schema().defaultSize());
    int outputWidth = Math.max(1, output.defaultSize());
    double rows =
        Double.isNaN(dataset.rowsPerByte()) ? expanded / rowWidth : stored * dataset.rowsPerByte();
    // Spark's widths assume that strings are short, so the files' own size is a lower bound.
    double bytes = Math.max(rows, expanded / rowWidth) * outputWidth;
    return new SizeEstimate(Math.round(rows), Math.round(bytes));
  }

  /** Assumes that the smaller files compress as well as the largest ones. */
  private static double expandedLength(
      List<StoredFile> files, ResolvedDataset dataset, Cluster cluster) {
    List<StoredFile> largest =
        files.stream()
            .sorted(Comparator.comparingLong(StoredFile::length).reversed())
            .limit(MEASURED_FILES)
            .toList();
    try {
      List<Double> expansions =
          new FileMetadataCache(dataset.context(), cluster)
              .get(largest, new ExpansionProbe(dataset.format()));
      double text = 0;
      for (int i = 0; i < largest.size(); i++) {
        text += expansions.get(i) * (double) largest.get(i).length();
      }
      return text / length(largest) * length(files);
    } catch (EsqlfedException e) {
      // The scan reports the error, unless a runtime filter prunes the file.
      return length(files) * USUAL_EXPANSION;
    }
  }

  private static double length(List<StoredFile> files) {
    return files.stream().mapToDouble(StoredFile::length).sum();
  }
}
