package io.esqlfed.format.csv;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Format;
import io.esqlfed.dataset.Limits;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.Sample;
import io.esqlfed.format.infer.Sampling;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.format.text.TextSource;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** CSV and TSV, which differ only in their defaults. */
public final class CsvFormat implements FileFormat {
  private final DatasetDefinition definition;
  private final Format format;
  private final Limits limits;
  private final CsvSettings settings;
  private final int maxFields;
  private final IntUnaryOperator bufferSize;

  public CsvFormat(DatasetDefinition definition, Format format, Limits limits) {
    this(definition, format, limits, TextSource::bufferSize);
  }

  /** A reader whose buffer has the size that the function gives for the number of columns. */
  public CsvFormat(
      DatasetDefinition definition, Format format, Limits limits, IntUnaryOperator bufferSize) {
    this.bufferSize = bufferSize;
    this.definition = definition;
    this.limits = limits;
    this.format = format;
    settings = new CsvSettings(definition, format, false);
    maxFields = limits.schemaMaxFields(definition, format);
  }

  @Override
  public Format format() {
    return format;
  }

  @Override
  public FileSchema inspect(FileBytes file, Sample sample) throws IOException {
    try {
      return inspect(file, sample, settings, true);
    } catch (CsvInspection.LateEscape proof) {
      return inspect(file, sample, new CsvSettings(definition, format, true), false);
    }
  }

  private FileSchema inspect(
      FileBytes file, Sample sample, CsvSettings assumed, boolean stopsAtEscape)
      throws IOException {
    try (var sampling = new Sampling(file, sample, limits)) {
      return new CsvInspection(assumed, sampling, stopsAtEscape).run(maxFields);
    }
  }

  @Override
  public RecordSource newSource(ReadRequest request, ReadObserver observer) {
    int size = bufferSize.applyAsInt(request.columns().size());
    return new CsvSource(settings, definition, limits, request, observer, size);
  }

  @Override
  public List<ByteRange> firstReads(long fileLength, ByteRange split) {
    return List.of(TextBuffer.firstRead(fileLength, split));
  }
}
