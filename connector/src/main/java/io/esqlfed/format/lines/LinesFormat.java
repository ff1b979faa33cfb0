package io.esqlfed.format.lines;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.Sample;
import io.esqlfed.format.Splitting;
import io.esqlfed.format.text.TextFormat;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ExactType;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.MergedColumn;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.FileBytes;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;

/** Reads each line of a file as a row of the one column {@code value}. */
public final class LinesFormat extends TextFormat {
  static final ColumnPath VALUE = ColumnPath.of("value");

  /** A line of a log is about this long. It only serves to estimate a scan's rows. */
  private static final int USUAL_LINE_BYTES = 100;

  public LinesFormat(Format format, DatasetContext context) {
    super(format, context);
  }

  @Override
  public FileSchema inspect(FileBytes file, Sample sample) {
    return schemaOf(file.length());
  }

  private FileSchema schemaOf(long fileLength) {
    var value = new FileColumn(VALUE, new ExactType(DataTypes.StringType, true));
    return new FileSchema(
        List.of(value),
        1 + fileLength / USUAL_LINE_BYTES,
        "lines, " + encoding().charset(),
        List.of(),
        null);
  }

  /** The column is there even if every file is empty. */
  @Override
  public List<MergedColumn> merge(List<InspectedFile> files, List<Column> knownStructs) {
    return super.merge(
        files.isEmpty() ? List.of(new InspectedFile(definition.resource(), 0, schemaOf(0))) : files,
        knownStructs);
  }

  /** As in Spark, the one column of a declared schema may have any name. */
  @Override
  public List<Column> bindDeclared(List<Column> declared) {
    List<Column> read =
        declared.stream().filter(column -> column.origin() != Column.Origin.PARTITION_KEY).toList();
    if (read.size() > 1 || !read.stream().allMatch(Column::isScalar)) {
      throw new EsqlfedException(
          "The format text has one column, which holds each line. Declare only that, as a string, and any partition keys.");
    }
    return declared.stream()
        .map(
            column ->
                read.contains(column) ? column.withSource(VALUE, column.valueFormats()) : column)
        .toList();
  }

  @Override
  public RecordSource newSource(ReadRequest request, ReadObserver observer) {
    return new LinesSource(encoding(), context, request, observer, bufferSize(request));
  }

  @Override
  public Splitting splitting() {
    int maxSplitPoints = encoding().isTranscoded() ? 0 : definition.get(Settings.MAX_SPLIT_PROBES);
    return new Splitting(maxSplitPoints, Splitting.SMALLEST, Splitting.SMALLEST);
  }

  @Override
  public boolean hasFixedColumns() {
    return true;
  }

  @Override
  public long defaultSampleRows() {
    return 0;
  }
}
