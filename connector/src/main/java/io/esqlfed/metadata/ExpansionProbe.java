package io.esqlfed.metadata;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.format.FileFormat;
import io.esqlfed.setting.Format;

/** Estimates how many bytes of data a stored byte of a file holds. */
public record ExpansionProbe(Format format) implements FileProbe<Double> {
  @Override
  public Prober<Double> prober(DatasetContext context) {
    return FileFormat.of(format, context)::expansion;
  }

  @Override
  public long bytesParsed(long fileLength) {
    return Math.min(fileLength, 1L << 20);
  }

  @Override
  public long weigh(Double expansion) {
    return Double.BYTES;
  }
}
