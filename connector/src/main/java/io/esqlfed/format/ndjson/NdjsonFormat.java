package io.esqlfed.format.ndjson;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Format;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.Sample;
import io.esqlfed.format.infer.Sampling;
import io.esqlfed.format.text.Encoding;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.format.text.TextSource;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Files of JSON objects. */
public final class NdjsonFormat implements FileFormat {
  private final DatasetDefinition definition;
  private final Limits limits;
  private final IntUnaryOperator bufferSize;

  public NdjsonFormat(DatasetDefinition definition, Limits limits) {
    this(definition, limits, TextSource::bufferSize);
  }

  /** A reader whose buffer has the size that the function gives for the number of columns. */
  public NdjsonFormat(DatasetDefinition definition, Limits limits, IntUnaryOperator bufferSize) {
    this.bufferSize = bufferSize;
    this.definition = definition;
    this.limits = limits;
  }

  @Override
  public Format format() {
    return Format.NDJSON;
  }

  @Override
  public FileSchema inspect(FileBytes file, Sample sample) throws IOException {
    try (var sampling = new Sampling(file, sample, limits)) {
      String datetimeFormat = definition.find(Settings.DATETIME_FORMAT).orElse(null);
      int maxFields = limits.schemaMaxFields(definition, Format.NDJSON);
      return new NdjsonInspection(sample, sampling.open(Encoding.UTF8), datetimeFormat, maxFields)
          .run(sampling, definition.find(Settings.RECORDS_PATH).orElse(null), limits);
    }
  }

  @Override
  public RecordSource newSource(ReadRequest request, ReadObserver observer) {
    int size = bufferSize.applyAsInt(request.columns().size());
    return new NdjsonSource(definition, limits, request, observer, size);
  }

  @Override
  public List<ByteRange> firstReads(long fileLength, ByteRange split) {
    return List.of(TextBuffer.firstRead(fileLength, split));
  }
}
