package io.esqlfed.format.ndjson;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.Sample;
import io.esqlfed.format.Splitting;
import io.esqlfed.format.infer.DottedKeys;
import io.esqlfed.format.infer.InferredTextType;
import io.esqlfed.format.infer.Sampling;
import io.esqlfed.format.infer.WideObjects;
import io.esqlfed.format.text.TextFormat;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.FieldLimit;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.MergedColumn;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.schema.SchemaConflicts;
import io.esqlfed.schema.SchemaMerge;
import io.esqlfed.schema.StructExpansion;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.time.DateFormat;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Reads files of JSON objects. */
public final class NdjsonFormat extends TextFormat {
  public NdjsonFormat(Format format, DatasetContext context) {
    super(format, context);
  }

  @Override
  public FileSchema inspect(FileBytes file, Sample sample) throws IOException {
    try (var sampling = new Sampling(file, sample, context.limits())) {
      DateFormat datetimeFormat = definition.find(Settings.DATETIME_FORMAT).orElse(null);

      boolean infersTypes = !definition.get(Settings.PRIMITIVES_AS_STRING);
      return new NdjsonInspection(
              sample, sampling.open(encoding()), datetimeFormat, infersTypes, maxFields(), nests())
          .run(sampling, definition);
    }
  }

  @Override
  public RecordSource newSource(ReadRequest request, ReadObserver observer) {
    return new NdjsonSource(this, context, request, observer, bufferSize(request));
  }

  @Override
  public Splitting splitting() {
    int maxSplitPoints =
        definition.isSet(Settings.RECORDS_PATH) || encoding().isTranscoded()
            ? 0
            : definition.get(Settings.MAX_SPLIT_PROBES);
    long smallest = definition.get(Settings.SEGMENT_SIZE);
    return new Splitting(maxSplitPoints, smallest, smallest);
  }

  @Override
  public long defaultSampleRows() {
    return 20_000;
  }

  /** Keys can be rare, and a sample would miss them. */
  @Override
  public OptionalLong fullInferenceBytes() {
    return OptionalLong.of(256L << 20);
  }

  @Override
  public int maxFields() {
    return definition.find(Settings.SCHEMA_MAX_FIELDS).orElse(context.limits().ndjsonMaxFields());
  }

  @Override
  public boolean infersCorruptColumn() {
    return true;
  }

  @Override
  public boolean equatesDottedNames() {
    return true;
  }

  @Override
  public boolean nests() {
    return !context.flattens();
  }

  @Override
  public List<MergedColumn> merge(List<InspectedFile> files, List<Column> knownStructs) {
    NameMatching names = context.names();
    if (nests()) {
      List<Column> known =
          Stream.concat(declaredColumns().stream(), knownStructs.stream()).toList();
      List<InspectedFile> narrowed = new WideObjects(maxFields(), names).fit(files);
      return SchemaMerge.merge(
              StructExpansion.apply(narrowed, known, names, true), names, FieldLimit.NONE, true)
          .stream()
          .map(NdjsonFormat::withDottedKeysJoined)
          .toList();
    }
    List<MergedColumn> merged =
        SchemaMerge.merge(files, names, new FieldLimit(maxFields(), true), false);
    return SchemaMerge.withoutEmptyParents(
        merged, MergedColumn::source, MergedColumn::inferredType, names);
  }

  @Override
  public void checkSchema(
      List<InspectedFile> files, List<MergedColumn> merged, List<ResolvedColumn> columns) {
    if (nests()) {
      SchemaConflicts.requireOutsideCollections(columns, merged, context.names(), true);
    }
  }

  /** The structs inside arrays and maps are joined only now, when all of their keys are known. */
  private static MergedColumn withDottedKeysJoined(MergedColumn column) {
    return column.inferredType() instanceof InferredTextType type
        ? new MergedColumn(
            column.source(),
            DottedKeys.joined(type),
            column.fileTypes(),
            column.lackingFiles(),
            column.lackingExample())
        : column;
  }
}
