package io.esqlfed.metadata;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.Sample;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.setting.Format;

/** Finds the columns of a file. */
public record SchemaProbe(Format format, Sample sample) implements FileProbe<FileSchema> {
  /** This generous row size is used to estimate a sample's cost before it is read. */
  private static final int ROW_BYTES = 256;

  /** Nothing bounds a sample of every row, so its file is assumed to be very well compressed. */
  private static final int MAX_EXPANSION = 256;

  @Override
  public Prober<FileSchema> prober(DatasetContext context) {
    FileFormat reader = FileFormat.of(format, context);
    return file -> reader.inspect(file, sample);
  }

  @Override
  public long bytesParsed(long fileLength) {
    if (sample.rows() == Long.MAX_VALUE) {
      return fileLength * MAX_EXPANSION;
    }
    long forRows = Math.min(sample.rows(), fileLength / ROW_BYTES) * ROW_BYTES;
    return Math.max(forRows, Math.min(sample.bytes(), fileLength));
  }

  @Override
  public long weigh(FileSchema schema) {
    return schema.columns().stream().mapToLong(FileSchema.FileColumn::weight).sum()
        + schema.warnings().stream().mapToLong(warning -> warning.message().length()).sum();
  }
}
