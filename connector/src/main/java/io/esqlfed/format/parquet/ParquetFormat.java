package io.esqlfed.format.parquet;

import io.esqlfed.Cancellation;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Format;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.Sample;
import io.esqlfed.format.ScanSpec;
import io.esqlfed.format.parquet.convert.TypeFit;
import io.esqlfed.format.parquet.footer.Fetcher;
import io.esqlfed.format.parquet.footer.Footer;
import io.esqlfed.format.parquet.footer.UnsupportedFeature;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ExactType;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;

/** Parquet files. Whatever is wrong with one is an {@link EsqlfedException} that names it. */
public final class ParquetFormat implements FileFormat {
  private final DatasetDefinition definition;
  private final Limits limits;
  private final RebaseModes rebaseModes;

  public ParquetFormat(DatasetDefinition definition, Limits limits, RebaseModes sessionModes) {
    this.definition = definition;
    this.limits = limits;
    rebaseModes = sessionModes.overriddenBy(definition);
  }

  /** Whether values of a file's type can be read as a declared column; some may yet not fit. */
  public static boolean canRead(DataType fileType, Column declared, NameMatching names) {
    return TypeFit.fits(fileType, declared, names);
  }

  @Override
  public Format format() {
    return Format.PARQUET;
  }

  @Override
  public FileSchema inspect(FileBytes file, Sample sample) {
    try {
      Footer footer = footerOf(file);
      List<FileSchema.FileColumn> columns = new ArrayList<>();
      for (NamedField named : columnsOf(footer, sample.declared(), sample.names())) {
        DataType type = named.field().type();
        var finding =
            new ExactType(
                type instanceof NullType ? DataTypes.StringType : type,
                Presence.mayHoldValue(named.field(), footer.rowGroups()));
        columns.add(new FileSchema.FileColumn(named.name(), finding));
      }
      int groups = footer.rowGroups().size();
      String dialect = "parquet, " + groups + (groups == 1 ? " row group" : " row groups");
      return new FileSchema(columns, footer.rows(), dialect, List.of());
    } catch (IOException e) {
      throw unreadable(file.path(), e);
    }
  }

  @Override
  public RecordSource newSource(ReadRequest request, ReadObserver observer) {
    return new ParquetSource(this, request, observer);
  }

  @Override
  public List<ByteRange> firstReads(long fileLength, ByteRange split) {
    return List.of(Fetcher.tailOf(fileLength));
  }

  /** Answers aggregates over the rows of a split, as far as its footer does so exactly. */
  public FooterAnswer aggregate(
      FileBytes file, ByteRange split, ScanSpec scan, List<Aggregate> aggregates) {
    var request =
        new ReadRequest(
            scan.columns(),
            Set.of(),
            false,
            Predicate.all(),
            scan.names(),
            scan.reportsUnknownFields());
    try {
      return new FooterAggregation(footerOf(file), request, this, aggregates).answer(split);
    } catch (IOException e) {
      throw unreadable(file.path(), e);
    }
  }

  Footer footerOf(FileBytes file) throws IOException {
    Cancellation.check();
    return Footer.read(file, rebaseModes);
  }

  DatasetDefinition definition() {
    return definition;
  }

  /** A file's columns, given those of the dataset so far as they are declared. */
  List<NamedField> columnsOf(Footer footer, List<Column> known, NameMatching names)
      throws IOException {
    List<NamedField> columns = NamedField.flatten(footer.fields(limits), known, names);
    int max = limits.schemaMaxFields(definition, Format.PARQUET);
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
    String verdict =
        cause instanceof UnsupportedFeature
            ? " cannot be read: "
            : " is damaged, or is not Parquet: ";
    var failure = new EsqlfedException(path + verdict + cause.getMessage());
    // Not as the cause, which tools would show in place of the message that names the file.
    failure.addSuppressed(cause);
    return failure;
  }
}
