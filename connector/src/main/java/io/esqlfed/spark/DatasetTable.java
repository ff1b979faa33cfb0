package io.esqlfed.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.partition.FileField;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.OutputColumn;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.spark.internal.CurrentQuery;
import io.esqlfed.stream.SchemaLoader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** Shows a dataset as a Spark table. It resolves the schema on first use, and keeps it. */
public final class DatasetTable implements SupportsRead, SupportsMetadataColumns, IndexedTable {
  /** Says how Spark came to the table. */
  enum Opening {
    /** The definition has the reader's options in it. */
    BY_FORMAT,
    /** The reader also gave a schema, under which Spark puts the partition keys last. */
    BY_FORMAT_AND_SCHEMA,
    /** A reader's options arrive only with the scan. */
    BY_NAME
  }

  private static final int MAX_PLACEHOLDER_NAME = 500;

  private final String name;
  private final DatasetDefinition definition;
  private final DatasetAccess access;
  private final String sessionFlatten;

  /** This is null for a table outside a catalog. */
  private final @Nullable Map<String, String> catalogProperties;

  private final Opening opening;

  /** A stream may start with no files, and does not infer a schema that it has stored. */
  private final boolean isStream = CurrentQuery.isLoadingStream();

  private DatasetIndex index = DatasetIndex.NONE;
  private @Nullable ResolvedDataset resolved;
  private @Nullable EsqlfedException failure;

  public DatasetTable(String name, DatasetAccess access) {
    this(name, access, Opening.BY_NAME);
  }

  DatasetTable(String name, DatasetAccess access, Opening opening) {
    this(name, access, null, opening);
    access.context();
  }

  /**
   * With catalog properties, the table can be shown, altered and dropped even when it cannot be
   * read. Nearly all of those statements ask for the schema, so it then has one column, named for
   * the cause, and a query fails.
   */
  public DatasetTable(String name, DatasetAccess access, Map<String, String> catalogProperties) {
    this(name, access, catalogProperties, Opening.BY_NAME);
  }

  private DatasetTable(
      String name,
      DatasetAccess access,
      @Nullable Map<String, String> catalogProperties,
      Opening opening) {
    this.opening = opening;
    this.name = name;
    this.access = access;
    this.definition = access.definition();
    this.sessionFlatten = access.session().conf().get(Limits.FLATTEN.key(), "");
    this.catalogProperties = catalogProperties;
  }

  public DatasetDefinition definition() {
    return definition;
  }

  /** Returns the resolved dataset, or throws the failure that prevented resolving it. */
  public synchronized ResolvedDataset resolved() {
    if (failure != null) {
      throw failure;
    }
    if (resolved == null) {
      try {
        index = access.index();
        SchemaLoader loader = access.loader(context(), index);
        // A named table may yet get a schema_location among the options of its scan.
        if (isStream && opening != Opening.BY_NAME) {
          loader.requireStableSchema();
        }
        resolved = isStream ? loader.forStream() : loader.forQuery();
      } catch (EsqlfedException e) {
        failure = e;
        throw e;
      }
    }
    return resolved;
  }

  public Table inspect(Inspection inspection) {
    return inspection.of(name, access);
  }

  @Override
  public IndexStatements indexes() {
    return new IndexStatements(access);
  }

  DatasetContext context() {
    return access.context();
  }

  /**
   * Overrides a method that Spark 4.1 added. From that version on, Spark finds a cached table by
   * its name and this id alone, so without it the cache would outlive a change of definition,
   * calendar, zone or files.
   */
  public String id() {
    List<Object> parts =
        List.of(
            definition,
            putsKeysLast(),
            sessionFlatten,
            access.calendarAndZone(),
            filesVersion().hashCode());
    return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).toString();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 demands it, and every version derives columns().
  public StructType schema() {
    try {
      return putsKeysLast() ? resolved().partitions().schema(true) : resolved().schema();
    } catch (EsqlfedException e) {
      // Spark would look for the index's columns, and report the placeholder as a syntax error.
      if (catalogProperties == null || CurrentQuery.isCreatingIndex()) {
        throw e;
      }
      String cause = StringUtils.abbreviate("unreadable: " + e.getMessage(), MAX_PLACEHOLDER_NAME);
      return new StructType().add(cause, DataTypes.StringType);
    }
  }

  /**
   * Spark hides each of these when the table has a column of the same name. In a stream they are
   * hidden on Spark 3.5 and crash 4.1, so {@code file_column} serves there.
   */
  @Override
  public MetadataColumn[] metadataColumns() {
    if (isStream) {
      return new MetadataColumn[0];
    }
    StructType spark = FileField.structOf(FileField.SPARK_COLUMN);
    return new MetadataColumn[] {
      FileMetadataColumn.OWN,
      new FileMetadataColumn(
          FileField.SPARK_COLUMN,
          numbersRows() ? spark.add(OutputColumn.ROW_INDEX.last(), DataTypes.LongType) : spark)
    };
  }

  private boolean putsKeysLast() {
    return opening == Opening.BY_FORMAT_AND_SCHEMA;
  }

  private boolean numbersRows() {
    try {
      return resolved().fileFormat().numbersRows();
    } catch (EsqlfedException e) {
      return false;
    }
  }

  @Override
  public Map<String, String> properties() {
    return catalogProperties == null ? Map.of() : catalogProperties;
  }

  /**
   * Spark calls this when it analyses a query, and not for a statement about the table. Failing
   * here keeps a view, which is never scanned when it is made, from storing the placeholder column.
   */
  @Override
  public Set<TableCapability> capabilities() {
    resolved();
    return Set.of(TableCapability.BATCH_READ, TableCapability.MICRO_BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    boolean hasLateOptions =
        !options.isEmpty() && (isStream ? opening == Opening.BY_NAME : catalogProperties != null);
    ResolvedDataset dataset = hasLateOptions ? resolvedWith(options) : resolved();
    requireDistinctNames(dataset);
    // Spark's own reader takes these settings when a query runs, not when its files are loaded.
    SparkSession current = SparkSession.active();
    var asStream =
        new StreamScan(
            dataset.inSession(
                SessionSettings.rebaseModes(current), SessionSettings.timeZone(current)),
            access.loader(dataset.context(), DatasetIndex.NONE),
            access.session());
    return isStream
        ? () -> asStream
        : new DatasetScanBuilder(asStream, access.cluster(), indexFor(dataset));
  }

  private synchronized DatasetIndex indexFor(ResolvedDataset dataset) {
    return dataset.fileFormat().hasStatistics() ? DatasetIndex.NONE : index.forScan();
  }

  /**
   * The options of {@code readStream.table} arrive after the columns are fixed, so they must not
   * change those.
   */
  private ResolvedDataset resolvedWith(Map<String, String> options) {
    if (isStream) {
      DatasetDefinition changed =
          DatasetDefinition.of(definition, options, resolved().files().knownFormat().orElse(null));
      ResolvedDataset dataset =
          access.loader(context().with(changed), DatasetIndex.NONE).forStream();
      if (changed.dataSource().equals(definition.dataSource())
          && dataset.schema().equals(resolved().schema())) {
        return dataset;
      }
    }
    throw new EsqlfedException(
        ("The options %s cannot change the stored dataset %s when it is read as a table. Read it"
                + " with format(\"esqlfed\") and the option dataset.")
            .formatted(options.keySet(), name));
  }

  /**
   * Spark mixes up columns that it cannot tell apart. The query's session may differ from the one
   * that resolved the names: the setting may have changed, and Spark 3.5 loads under whichever
   * session was last active.
   */
  private static void requireDistinctNames(ResolvedDataset dataset) {
    NameMatching current = SessionSettings.nameMatching(SparkSession.active());
    List<String> names = List.of(dataset.schema().fieldNames());
    if (current != dataset.context().names() && !current.distinct(names).equals(names)) {
      throw new EsqlfedException(
          "Some columns differ only in case, and spark.sql.caseSensitive is no longer true. Load"
              + " the dataset again.");
    }
  }

  /** In a catalog, the name and the definition identify the storage. */
  private List<Object> identity() {
    return List.of(
        name,
        definition,
        putsKeysLast(),
        access.calendarAndZone(),
        catalogProperties != null ? catalogProperties : context());
  }

  /**
   * Spark serves cached rows to an equal table, and refreshes them after a write only for its own
   * sources. A listing that stopped at a sample cannot show that no file changed, but it is
   * accepted for a stored dataset, which every query loads anew and which could otherwise never be
   * cached. Once a scan has found other files, rows that were cached from it are not those of the
   * first listing.
   */
  private Object filesVersion() {
    try {
      DatasetFiles files = resolved().files();
      boolean isKnown =
          (files.first().isComplete() || catalogProperties != null) && !files.hasChanged();
      return isKnown ? files.first().files() : files;
    } catch (EsqlfedException e) {
      return e;
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof DatasetTable that
            && identity().equals(that.identity())
            && filesVersion().equals(that.filesVersion()));
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, definition);
  }

  @Override
  public String toString() {
    return name;
  }
}
