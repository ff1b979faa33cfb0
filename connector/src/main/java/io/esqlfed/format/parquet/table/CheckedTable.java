package io.esqlfed.format.parquet.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Advice;
import io.esqlfed.format.Counter;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.MalformedAction;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.parquet.footer.Footer;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.WatchedBytes;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Parquet file that holds state of our own: a header, and flat columns that are read whole
 * and only on demand. Each has a checksum, so whatever is read is as it was written.
 *
 * <p>A fault of the content is a {@link DamagedFileException}, and a fault of the store is not.
 */
public final class CheckedTable {
  static final String HEADER = "esqlfed.header";
  static final String CHECKSUMS = "esqlfed.checksums";

  private final FileBytes file;
  private final FileFormat format;
  private final String header;
  private final JsonNode checksums;

  public CheckedTable(FileBytes file, Storage storage) {
    this.file = new WatchedBytes(file);
    var definition = DatasetDefinition.of(Map.of("resource", "table.parquet"));
    var context =
        new DatasetContext(
            definition,
            storage,
            Limits.DEFAULT,
            NameMatching.EXACT,
            RebaseModes.UNSET,
            ZoneOffset.UTC);
    format = FileFormat.of(definition.knownFormat().orElseThrow(), context);
    Footer footer = attempt(() -> Footer.read(this.file, context.rebaseModes()));
    header = footer.property(HEADER).orElse("");
    checksums = attempt(() -> Json.parse(CHECKSUMS, footer.property(CHECKSUMS).orElse("")));
    check(asColumn(header));
  }

  static TableColumn asColumn(String header) {
    return new TableColumn(HEADER, DataTypes.StringType, List.of(header));
  }

  public String header() {
    return header;
  }

  /** Reads the columns of those names and types, and returns their values by name. */
  public Map<String, List<@Nullable Object>> read(Map<String, DataType> types) {
    List<TableColumn> columns = new ArrayList<>();
    types.forEach((name, type) -> columns.add(new TableColumn(name, type, new ArrayList<>())));
    attempt(() -> fill(columns));
    columns.forEach(this::check);
    return columns.stream().collect(Collectors.toMap(TableColumn::name, TableColumn::values));
  }

  private List<TableColumn> fill(List<TableColumn> columns) throws IOException {
    var request =
        new ReadRequest(
            columns.stream().map(column -> Column.declared(column.name(), column.type())).toList(),
            IntStream.range(0, columns.size()).boxed().collect(Collectors.toSet()),
            Set.of(),
            Map.of(),
            false,
            Predicate.all(),
            NameMatching.EXACT,
            Set.of(),
            false);
    try (RecordSource source = format.newSource(request, new Indifferent())) {
      source.open(file, new ByteRange(0, file.length()));
      var batch = new Selection(source.capacity());
      var part = new Selection(source.capacity());
      for (int rows; (rows = source.next(source.capacity())) != RecordSource.END; ) {
        batch.selectAll(rows);
        for (int done = 0; done < rows; done += part.size()) {
          part.selectFrom(batch, done, source.endOfPart(done));
          for (int column = 0; column < columns.size(); column++) {
            Vector vector = Vector.of(columns.get(column).type());
            vector.reserve(rows);
            source.read(column, part, vector);
            append(vector, part, columns.get(column).values());
          }
        }
      }
    }
    return columns;
  }

  private static void append(Vector vector, Selection rows, List<@Nullable Object> values) {
    for (int i = 0; i < rows.size(); i++) {
      Object value = vector.isNullAt(rows.row(i)) ? null : vector.value(rows.row(i));
      if (value instanceof UTF8String text) {
        value = vector.dataType() instanceof StringType ? text.toString() : text.getBytes();
      }
      values.add(value);
    }
  }

  private void check(TableColumn column) {
    if (checksums.path(column.name()).asLong(-1) != column.checksum()) {
      throw new DamagedFileException(
          file.path() + " is damaged: " + column.name() + " fails its checksum.");
    }
  }

  /**
   * Damage can look like any feature that the reader refuses, so only the store's faults are kept
   * apart.
   */
  private <T> T attempt(Callable<T> read) {
    try {
      return read.call();
    } catch (WatchedBytes.StoreFailure e) {
      throw e.reason();
    } catch (CancellationException | DamagedFileException e) {
      throw e;
    } catch (Exception e) {
      throw new DamagedFileException(file.path() + " is damaged: " + e.getMessage() + ".");
    }
  }

  /** Whatever a source reports leaves a value null or missing, which fails the checksum. */
  private static final class Indifferent implements ReadObserver {
    @Override
    public MalformedAction malformed(
        int row, RecordPosition position, String reason, Supplier<Advice> advice) {
      return MalformedAction.DROP;
    }

    @Override
    public void badValue(int row, int column, String value, String expected) {}

    @Override
    public void unknownField(RecordPosition position, String name) {}

    @Override
    public void missingColumn(int column) {}

    @Override
    public void warn(Warning warning) {}

    @Override
    public void count(Counter counter, long amount) {}
  }
}
