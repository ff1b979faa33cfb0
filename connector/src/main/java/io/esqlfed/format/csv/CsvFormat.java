package io.esqlfed.format.csv;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.Sample;
import io.esqlfed.format.Splitting;
import io.esqlfed.format.infer.Sampling;
import io.esqlfed.format.text.TextFormat;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.MergedColumn;
import io.esqlfed.schema.Overlay;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.schema.SchemaConflicts;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.util.List;

/** Reads CSV and TSV, which differ only in their defaults. */
public final class CsvFormat extends TextFormat {
  /** Finding a quoted split's first record may fetch 10 MiB, the default field limit. */
  private static final long SMALLEST_REMOTE_QUOTED_SPLIT = 32L << 20;

  private final CsvSettings settings;

  public CsvFormat(Format format, DatasetContext context) {
    super(format, context);
    settings = new CsvSettings(definition, format, false);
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
    try (var sampling = new Sampling(file, sample, context.limits())) {
      return new CsvInspection(assumed, sampling, stopsAtEscape).run(maxFields());
    }
  }

  @Override
  public RecordSource newSource(ReadRequest request, ReadObserver observer) {
    return new CsvSource(settings, context, request, observer, bufferSize(request));
  }

  @Override
  public Splitting splitting() {
    boolean maySplit = !settings.dialect.brackets() && !settings.encoding.isTranscoded();
    boolean mayBeQuoted = settings.dialect.quotes() || settings.detectsQuotes;
    return new Splitting(
        maySplit ? definition.get(Settings.MAX_SPLIT_PROBES) : 0,
        Splitting.SMALLEST,
        mayBeQuoted ? SMALLEST_REMOTE_QUOTED_SPLIT : Splitting.SMALLEST);
  }

  @Override
  public long defaultSampleRows() {
    return 40_000;
  }

  @Override
  public List<Column> bindDeclared(List<Column> declared) {
    boolean hasPaths =
        declared.stream().anyMatch(column -> definition.mappings().hasPath(column.name()));
    return settings.hasHeader || hasPaths
        ? declared
        : Overlay.byPosition(declared, settings.columnPrefix, context.names());
  }

  @Override
  public void checkSchema(
      List<InspectedFile> files, List<MergedColumn> merged, List<ResolvedColumn> columns) {
    if (!definition.isSet(Settings.SCHEMA_RESOLUTION)) {
      SchemaConflicts.requireRelatedHeaders(files, merged);
    }
  }

  @Override
  public boolean expectsEveryColumn() {
    return true;
  }
}
