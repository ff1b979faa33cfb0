package io.esqlfed.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.text.TextFormat;
import io.esqlfed.format.vector.RepeatedVector;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.read.Reject;
import io.esqlfed.read.ScanListener;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.Scans;
import io.esqlfed.read.SplitReader;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnTree;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.Overlay;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.schema.SchemaWarnings;
import io.esqlfed.storage.local.LocalStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Infers and reads one text file without Spark. Rows come back as plain Java values. */
public final class TextFixture {
  private final BytesInMemory file;
  private final Map<String, String> options = new HashMap<>();
  private final Map<String, String> limits = new HashMap<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final Map<Counter, Long> counts = new EnumMap<>(Counter.class);
  private List<Column> columns;
  private List<String> selected;
  private StructType pruned;
  private Predicate filter = Predicate.all();
  private long limit = Long.MAX_VALUE;
  private long splitSize = Integer.MAX_VALUE;
  private int bufferSize = 1 << 16;

  public TextFixture(String name, byte[] content) {
    file = BytesInMemory.of(name, content);
    options.put("resource", name);
    options.put("flatten", "true");
  }

  /** Reads objects as structs. Otherwise every value is a column, which is simpler to compare. */
  public TextFixture nested() {
    return set("flatten", false);
  }

  public static TextFixture csv(String text) {
    return new TextFixture("a.csv", text.getBytes(UTF_8));
  }

  public static TextFixture tsv(String text) {
    return new TextFixture("a.tsv", text.getBytes(UTF_8));
  }

  /** Creates a JSON file from text in which apostrophes stand for double quotes. */
  public static TextFixture json(String text) {
    return new TextFixture("a.ndjson", text.replace('\'', '"').getBytes(UTF_8));
  }

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  public TextFixture set(String setting, Object value) {
    options.put(setting, value.toString());
    return this;
  }

  public TextFixture limitTo(String limitName, Object value) {
    limits.put("spark.esqlfed." + limitName, value.toString());
    return this;
  }

  /** Declares the whole schema. */
  public TextFixture declare(String ddl) {
    options.put("mappings", Mappings.of(StructType.fromDDL(ddl)).toJson().toString());
    return this;
  }

  public TextFixture select(String... names) {
    selected = List.of(names);
    return this;
  }

  /** Reads only those fields, as Spark would ask for them. */
  public TextFixture prunedTo(String ddl) {
    pruned = StructType.fromDDL(ddl);
    return this;
  }

  public TextFixture where(Predicate predicate) {
    filter = predicate;
    return this;
  }

  public TextFixture first(long rows) {
    limit = rows;
    return this;
  }

  public TextFixture withSizes(long splitBytes, int bufferBytes) {
    splitSize = splitBytes;
    bufferSize = bufferBytes;
    return this;
  }

  public FileSchema inspect() {
    DatasetDefinition definition = context().definition();
    long rows = definition.find(Settings.SCHEMA_SAMPLE_SIZE).orElse(Long.MAX_VALUE);
    boolean lenient = definition.get(Settings.ERROR_MODE) != ErrorMode.FAIL_FAST;
    try {
      return format()
          .inspect(
              file,
              new Sample(
                  rows,
                  0,
                  lenient,
                  definition.skipsDamage(),
                  format().declaredColumns(),
                  NameMatching.IGNORE_CASE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<String> names() {
    return List.of(schema().fieldNames());
  }

  public List<String> types() {
    return Stream.of(schema().fields()).map(field -> field.dataType().catalogString()).toList();
  }

  public StructType schema() {
    return ColumnTree.typeOf(columns());
  }

  public List<List<Object>> rows() {
    return read(new SplitReader(format(), spec(), ScanListener.ofWarnings(warnings::add)));
  }

  /** Returns the values of the only column. */
  public List<Object> values() {
    return rows().stream().map(row -> row.get(0)).toList();
  }

  public List<Reject> rejects() {
    List<Reject> rejects = new ArrayList<>();
    read(new SplitReader(format(), spec(), ScanListener.ofRejects(rejects::add)));
    return rejects;
  }

  /** Returns the messages of inference and of the reads so far. */
  public List<String> warnings() {
    columns();
    return warnings.stream().map(Warning::message).distinct().toList();
  }

  /** Returns a counter's total for the last read. */
  public long count(Counter counter) {
    return counts.get(counter);
  }

  private List<Column> columns() {
    if (columns == null) {
      FileFormat format = format();
      List<InspectedFile> files =
          definition().mappings().dynamic()
              ? List.of(new InspectedFile(file.path(), file.length(), inspect()))
              : List.of();
      List<ResolvedColumn> resolved =
          Overlay.apply(
              format.declaredColumns(),
              files.isEmpty() ? List.of() : format.merge(files, List.of()),
              NameMatching.IGNORE_CASE,
              format.nests());
      warnings.addAll(SchemaWarnings.of(files, resolved, NameMatching.IGNORE_CASE, false));
      columns = resolved.stream().map(ResolvedColumn::column).toList();
    }
    return columns;
  }

  private ScanSpec spec() {
    StructField[] output =
        Stream.of((pruned == null ? schema() : pruned).fields())
            .filter(field -> selected == null || selected.contains(field.name()))
            .toArray(StructField[]::new);
    return Scans.spec(
        context(),
        definition().knownFormat().orElseThrow(),
        columns(),
        new StructType(output),
        filter,
        limit);
  }

  private List<List<Object>> read(SplitReader reader) {
    List<List<Object>> rows = new ArrayList<>();
    try (reader) {
      for (long start = 0; start < file.length(); start += splitSize) {
        reader.open(
            file,
            Scans.split(file, start, Math.min(file.length(), start + splitSize)),
            Scans.NO_CONSTANTS);
        while (reader.next()) {
          ColumnarBatch batch = reader.batch();
          for (int i = 0; i < batch.numRows(); i++) {
            int row = i;
            rows.add(
                IntStream.range(0, batch.numCols())
                    .mapToObj(column -> value((Vector) batch.column(column), row))
                    .toList());
          }
        }
      }
      Arrays.stream(Counter.values())
          .forEach(counter -> counts.put(counter, reader.count(counter)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  /** Returns times as ISO text in UTC, arrays and structs as lists, and maps as lists of pairs. */
  private static Object value(Vector vector, int row) {
    DataType type = vector.dataType();
    if (vector.isNullAt(row)) {
      return null;
    } else if (vector instanceof RepeatedVector entries) {
      return IntStream.range(entries.start(row), entries.start(row) + entries.length(row))
          .mapToObj(
              i ->
                  type instanceof MapType
                      ? row(value(vector.getChild(0), i), value(vector.getChild(1), i))
                      : value(vector.getChild(0), i))
          .toList();
    } else if (type instanceof StructType struct) {
      return IntStream.range(0, struct.size())
          .mapToObj(i -> value(vector.getChild(i), row))
          .toList();
    } else if (type instanceof DateType) {
      return LocalDate.ofEpochDay(vector.getInt(row)).toString();
    } else if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      return LocalDateTime.ofInstant(
              Instant.EPOCH.plus(vector.getLong(row), ChronoUnit.MICROS), ZoneOffset.UTC)
          .toString();
    } else if (type instanceof BooleanType) {
      return vector.getBoolean(row);
    }
    return type instanceof StringType ? vector.value(row).toString() : vector.value(row);
  }

  private DatasetDefinition definition() {
    return DatasetDefinition.of(options);
  }

  private FileFormat format() {
    var format = (TextFormat) FileFormat.of(definition().knownFormat().orElseThrow(), context());
    format.fixBufferSize(bufferSize);
    return format;
  }

  private DatasetContext context() {
    return Scans.context(
            definition(),
            LocalStorage.INSTANCE,
            Limits.from(key -> Optional.ofNullable(limits.get(key))))
        .forFormat(definition().knownFormat().orElseThrow());
  }
}
