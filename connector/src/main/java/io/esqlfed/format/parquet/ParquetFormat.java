package io.esqlfed.format.parquet;

import io.esqlfed.Cancellation;
import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.Sample;
import io.esqlfed.format.Splitting;
import io.esqlfed.format.parquet.convert.TypeFit;
import io.esqlfed.format.parquet.footer.Fetcher;
import io.esqlfed.format.parquet.footer.Footer;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.UnsupportedFeature;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnNames;
import io.esqlfed.schema.ExactStruct;
import io.esqlfed.schema.ExactType;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.InferredType;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.MergedColumn;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.schema.SchemaConflicts;
import io.esqlfed.setting.Codec;
import io.esqlfed.setting.ForeignFormat;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;
import org.jspecify.annotations.Nullable;

/** Reads Parquet files. Any fault in a file becomes an {@link EsqlfedException} that names it. */
public final class ParquetFormat extends FileFormat {
  /** Parquet data commonly grows this much when it is read. An overestimate is the safer error. */
  private static final int USUAL_EXPANSION = 5;

  private final RebaseModes rebaseModes;

  public ParquetFormat(Format format, DatasetContext context) {
    super(format, context);
    rebaseModes = context.rebaseModes().overriddenBy(definition);
  }

  @Override
  public FileSchema inspect(FileBytes file, Sample sample) {
    try {
      Footer footer = footerOf(file);
      List<FileSchema.FileColumn> columns = new ArrayList<>();
      for (NamedField named : columnsOf(footer, sample.declared(), sample.names())) {
        if (!nests() || named.path().depth() == 1) {
          columns.add(new FileSchema.FileColumn(named.path(), typeOf(named.field(), footer)));
        }
      }
      int groups = footer.rowGroups().size();
      String dialect = "parquet, " + groups + (groups == 1 ? " row group" : " row groups");
      return new FileSchema(columns, footer.rows(), dialect, List.of(), null);
    } catch (IOException e) {
      throw unreadable(file.path(), e);
    }
  }

  private InferredType typeOf(ParquetField field, Footer footer) throws IOException {
    if (nests() && field instanceof ParquetField.Struct) {
      List<FileSchema.FileColumn> members = new ArrayList<>();
      for (ParquetField child : field.children()) {
        members.add(new FileSchema.FileColumn(ColumnPath.of(child.name()), typeOf(child, footer)));
      }
      boolean hasValue =
          members.stream().anyMatch(member -> member.inferredType().hasValue())
              || Presence.mayHoldValue(field, footer.rowGroups());
      return new ExactStruct(members, hasValue, context.names());
    }
    DataType type = field.type();
    return new ExactType(
        type instanceof NullType ? DataTypes.StringType : type,
        Presence.mayHoldValue(field, footer.rowGroups()),
        context.names());
  }

  @Override
  public boolean nests() {
    return !context.flattens();
  }

  @Override
  public boolean numbersRows() {
    return true;
  }

  @Override
  public RecordSource newSource(ReadRequest request, ReadObserver observer) {
    return new ParquetSource(this, request, observer);
  }

  @Override
  public List<ByteRange> firstReads(long fileLength, ByteRange split) {
    return List.of(Fetcher.tailOf(fileLength));
  }

  @Override
  public Splitting splitting() {
    return new Splitting(Integer.MAX_VALUE, Splitting.SMALLEST, Splitting.SMALLEST);
  }

  @Override
  public double expansion(FileBytes file) {
    return USUAL_EXPANSION;
  }

  @Override
  public long defaultSampleRows() {
    return 0;
  }

  @Override
  public void checkSchema(
      List<InspectedFile> files, List<MergedColumn> merged, List<ResolvedColumn> columns) {
    if (nests()) {
      SchemaConflicts.requireOutsideCollections(columns, merged, context.names(), false);
    }
    SchemaConflicts.requireConvertible(
        columns,
        (type, column) -> TypeFit.fits(type, column, context.names(), false),
        definition.isLenient() || definition.rescues());
  }

  @Override
  public boolean hasStatistics() {
    return true;
  }

  @Override
  public Optional<List<@Nullable Object>> aggregate(
      FileBytes file, ReadRequest request, List<Aggregate> aggregates) {
    try {
      return new FooterAggregation(footerOf(file), request, this, aggregates).compute();
    } catch (IOException e) {
      throw unreadable(file.path(), e);
    }
  }

  Footer footerOf(FileBytes file) throws IOException {
    Cancellation.check();
    try {
      return Footer.read(file, rebaseModes);
    } catch (IOException e) {
      try (InputStream in = file.stream(0, ForeignFormat.MAGIC_LENGTH)) {
        String hex = HexFormat.of().formatHex(in.readNBytes(ForeignFormat.MAGIC_LENGTH));
        ForeignFormat.refuseByMagic(file.path(), hex);
        Optional<Codec> codec = Codec.ofMagic(hex);
        if (codec.isPresent()) {
          throw new UnsupportedFeature(
              "the whole file is compressed with "
                  + codec.get().label()
                  + ", so decompress it first");
        }
      }
      throw e;
    }
  }

  DatasetDefinition definition() {
    return definition;
  }

  /** Returns the fields that may fill columns. Only declared columns affect the result. */
  List<NamedField> columnsOf(Footer footer, List<Column> known, NameMatching names)
      throws IOException {
    List<NamedField> columns =
        NamedField.of(
            footer.fields(context.limits()), new ColumnNames(known).byName(), names, nests());
    int max = maxFields();
    if (columns.size() > max) {
      throw new UnsupportedFeature(
          "it has "
              + columns.size()
              + " columns, more than schema_max_fields ("
              + max
              + ") allows");
    }
    return columns;
  }

  static EsqlfedException unreadable(String path, IOException cause) {
    EsqlfedException failure =
        cause instanceof UnsupportedFeature
            ? new EsqlfedException(path + " cannot be read: " + cause.getMessage())
            : new DamagedFileException(
                path + " is damaged, or is not Parquet: " + cause.getMessage() + ".");
    // It is not set as the cause, which tools would show instead of the message naming the file.
    failure.addSuppressed(cause);
    return failure;
  }
}
