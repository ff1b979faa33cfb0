package io.esqlfed.metadata;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.Sample;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.setting.Format;
import java.util.List;

/** Finds the columns of a file, from the sample or from that ratio of its text if that is more. */
public record SchemaProbe(Format format, Sample sample, double ratio)
    implements FileProbe<FileSchema> {
  /** This generous row size is used to estimate a sample's cost before it is read. */
  private static final int ROW_BYTES = 256;

  /** Nothing bounds a sample of every row, so its file is assumed to be very well compressed. */
  private static final int MAX_EXPANSION = 256;

  @Override
  public Prober<FileSchema> prober(DatasetContext context) {
    FileFormat reader = FileFormat.of(format, context);
    return file -> {
      try {
        double textBytes = ratio == 0 ? 0 : ratio * (double) file.length() * reader.expansion(file);
        return reader.inspect(file, sample.withAtLeast(Math.round(textBytes)));
      } catch (DamagedFileException e) {
        if (!sample.skipsDamage()) {
          throw e;
        }
        return new FileSchema(
            List.of(),
            0,
            "damaged",
            List.of(e.toWarning()),
            new FileSchema.Text(0, true, false, null));
      }
    };
  }

  @Override
  public long bytesParsed(long fileLength) {
    if (sample.rows() == Long.MAX_VALUE) {
      return fileLength * MAX_EXPANSION;
    }
    long forRows = Math.min(sample.rows(), fileLength / ROW_BYTES) * ROW_BYTES;
    long forRatio = Math.round(ratio * (double) fileLength);
    return Math.max(Math.max(forRows, forRatio), Math.min(sample.bytes(), fileLength));
  }

  @Override
  public long weigh(FileSchema schema) {
    return schema.weight();
  }
}
