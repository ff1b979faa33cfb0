package io.esqlfed.plan;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Format;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.Sample;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.FileSchema;
import java.util.List;

/** Which columns a file has. */
record SchemaQuestion(Format format, Sample sample) implements FileQuestion<FileSchema> {
  /** A generous row, to guess a sample's cost before it is read. */
  private static final int ROW_BYTES = 256;

  /** Nothing bounds a sample of every row, so its file is taken to be very well compressed. */
  private static final int MOST_EXPANSION = 256;

  /** A column's record, its name's header and the list's slot. */
  private static final int COLUMN_BYTES = 80;

  /** The question for each of that many files. */
  static SchemaQuestion of(
      DatasetContext context, Format format, int files, boolean lenient, List<Column> declared) {
    if (format == Format.PARQUET) {
      // A footer is the same whatever the share, so its cache key leaves the share out.
      return new SchemaQuestion(format, new Sample(0, 0, false, declared, context.names()));
    }
    DatasetDefinition definition = context.definition();
    long rows = FileSample.rowShare(definition.schemaSampleSize(format), files);
    long bytes = definition.isSet(Settings.SCHEMA_SAMPLE_SIZE) ? 0 : FileSample.byteShare(files);
    return new SchemaQuestion(format, new Sample(rows, bytes, lenient, declared, context.names()));
  }

  /** The same question, of every record in that many bytes of a file's text. */
  SchemaQuestion upTo(long bytes) {
    return new SchemaQuestion(
        format, new Sample(1, bytes, sample.lenient(), sample.declared(), sample.names()));
  }

  @Override
  public Answerer<FileSchema> answerer(DatasetContext context) {
    FileFormat reader = context.fileFormat(format);
    return file -> reader.inspect(file, sample);
  }

  @Override
  public long bytesParsed(long fileLength) {
    if (sample.rows() == Long.MAX_VALUE) {
      return fileLength * MOST_EXPANSION;
    }
    long forRows = Math.min(sample.rows(), fileLength / ROW_BYTES) * ROW_BYTES;
    return Math.max(forRows, Math.min(sample.bytes(), fileLength));
  }

  @Override
  public long weigh(FileSchema schema) {
    return schema.columns().stream()
            .mapToLong(column -> COLUMN_BYTES + column.name().length() + column.finding().weight())
            .sum()
        + schema.warnings().stream().mapToLong(warning -> warning.message().length()).sum();
  }
}
