package io.esqlfed.format.parquet;

import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.Counter;
import io.esqlfed.format.Sample;
import io.esqlfed.format.vector.MapVector;
import io.esqlfed.format.vector.RepeatedVector;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.read.ScanListener;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.Scans;
import io.esqlfed.read.SplitReader;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnTree;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.Overlay;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.setting.Format;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;

/** Runs one task's scan of files in memory, and keeps its counts and warnings. */
final class Scan {
  final List<MemoryFile> files = new ArrayList<>();
  final List<Warning> warnings = new ArrayList<>();
  final List<Integer> batchSizes = new ArrayList<>();
  private final Map<String, String> options =
      new HashMap<>(Map.of("resource", "data.parquet", "flatten", "true"));
  private final Map<Counter, Long> counts = new EnumMap<>(Counter.class);
  private final List<byte[]> contents;
  private List<Column> columns;
  private List<String> output;
  private StructType pruned;
  private Predicate filter = Predicate.all();
  private long splitSize = Integer.MAX_VALUE;
  private boolean remote;

  /** Creates a scan whose columns are inferred from all the files. */
  Scan(byte[]... contents) {
    this.contents = List.of(contents);
  }

  /** Infers the columns from another file instead. */
  Scan inferredFrom(byte[] file) {
    columns = new Scan(file).columns();
    return this;
  }

  /** Declares the only columns, as properties of {@code mappings} written with single quotes. */
  Scan declaring(String properties) {
    set("mappings", ("{'dynamic': false, 'properties': {" + properties + "}}").replace('\'', '"'));
    columns =
        Overlay.apply(
                format().declaredColumns(), List.of(), NameMatching.IGNORE_CASE, format().nests())
            .stream()
            .map(ResolvedColumn::column)
            .toList();
    return this;
  }

  Scan set(String setting, String value) {
    options.put(setting, value);
    return this;
  }

  Scan select(String... names) {
    output = List.of(names);
    return this;
  }

  /** Reads groups as structs. Otherwise every leaf outside a list is a column. */
  Scan nested() {
    return set("flatten", "false");
  }

  Scan prunedTo(StructType fields) {
    pruned = fields;
    return this;
  }

  Scan where(Predicate predicate) {
    filter = predicate;
    return this;
  }

  Scan inSplitsOf(long bytes) {
    splitSize = bytes;
    return this;
  }

  Scan remote(boolean isRemote) {
    remote = isRemote;
    return this;
  }

  List<Column> columns() {
    if (columns == null) {
      var sample = new Sample(0, 0, false, false, List.of(), NameMatching.IGNORE_CASE);
      List<InspectedFile> inspected =
          contents.stream()
              .map(
                  content ->
                      new InspectedFile(
                          "data.parquet",
                          content.length,
                          format().inspect(new MemoryFile(content, false), sample)))
              .toList();
      columns =
          Overlay.apply(
                  List.of(),
                  format().merge(inspected, List.of()),
                  NameMatching.IGNORE_CASE,
                  format().nests())
              .stream()
              .map(ResolvedColumn::column)
              .toList();
    }
    return columns;
  }

  List<String> types() {
    return columns().stream().map(column -> column.type().catalogString()).toList();
  }

  List<List<Object>> rows() {
    List<List<Object>> rows = new ArrayList<>();
    try (var reader = new SplitReader(format(), spec(), ScanListener.ofWarnings(warnings::add))) {
      for (byte[] content : contents) {
        var file = new MemoryFile(content, remote);
        files.add(file);
        for (long start = 0; start < content.length; start += splitSize) {
          reader.open(
              file,
              Scans.split(file, start, Math.min(start + splitSize, content.length)),
              Scans.NO_CONSTANTS);
          while (reader.next()) {
            ColumnarBatch batch = reader.batch();
            batchSizes.add(batch.numRows());
            for (int row = 0; row < batch.numRows(); row++) {
              rows.add(valuesAt(row, batch.numCols(), column -> (Vector) batch.column(column)));
            }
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

  /** Returns the first column's values, with text as strings. */
  List<Object> values() {
    return rows().stream()
        .map(row -> row.get(0) instanceof UTF8String text ? text.toString() : row.get(0))
        .toList();
  }

  long count(Counter counter) {
    return counts.get(counter);
  }

  Optional<List<Object>> aggregate(Aggregate... aggregates) {
    var file = new MemoryFile(contents.get(0), false);
    return format().aggregate(file, spec().request(false, Predicate.all()), List.of(aggregates));
  }

  private ParquetFormat format() {
    return new ParquetFormat(Format.PARQUET, Scans.context(DatasetDefinition.of(options)));
  }

  private ScanSpec spec() {
    var type = new StructType();
    for (StructField field : (pruned == null ? ColumnTree.typeOf(columns()) : pruned).fields()) {
      type = output == null || output.contains(field.name()) ? type.add(field) : type;
    }
    return Scans.spec(
        Scans.context(DatasetDefinition.of(options)),
        Format.PARQUET,
        columns(),
        type,
        filter,
        Long.MAX_VALUE);
  }

  private static List<Object> valuesAt(int row, int count, IntFunction<Vector> vectors) {
    return IntStream.range(0, count).mapToObj(i -> valueOf(vectors.apply(i), row)).toList();
  }

  /** Returns the value in the form that {@link RandomField#value} gives. */
  private static Object valueOf(Vector vector, int row) {
    if (vector.isNullAt(row)) {
      return null;
    } else if (vector instanceof RepeatedVector entries) {
      return IntStream.range(entries.start(row), entries.start(row) + entries.length(row))
          .mapToObj(entry -> valuesAt(entry, vector instanceof MapVector ? 2 : 1, vector::getChild))
          .toList();
    } else if (vector.dataType() instanceof StructType struct) {
      return valuesAt(row, struct.fields().length, vector::getChild);
    }
    return vector.value(row);
  }
}
