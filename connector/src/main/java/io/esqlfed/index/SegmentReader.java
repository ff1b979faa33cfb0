package io.esqlfed.index;

import static java.util.Objects.requireNonNull;

import io.esqlfed.format.parquet.table.CheckedTable;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Reads the parts of one segment that are asked for. Each list has a value for each of its rows.
 */
public final class SegmentReader {
  private final CheckedTable table;
  private final SegmentHeader header;

  public SegmentReader(FileBytes file, Storage storage) {
    table = new CheckedTable(file, storage);
    header = SegmentHeader.parse(table.header());
  }

  SegmentHeader header() {
    return header;
  }

  List<ChunkHead> heads() {
    Map<String, List<@Nullable Object>> read =
        table.read(
            EnumSet.range(SegmentField.PATH, SegmentField.TIME_ZONE).stream()
                .collect(Collectors.toMap(SegmentField::column, SegmentField::type)));
    Map<SegmentField, List<@Nullable Object>> columns = new EnumMap<>(SegmentField.class);
    Stream.of(SegmentField.values())
        .forEach(field -> columns.put(field, read.getOrDefault(field.column(), List.of())));
    return IntStream.range(0, requireNonNull(columns.get(SegmentField.PATH)).size())
        .mapToObj(row -> headOf(field -> requireNonNull(columns.get(field)).get(row)))
        .toList();
  }

  private static ChunkHead headOf(Function<SegmentField, @Nullable Object> row) {
    ToLongFunction<SegmentField> number = field -> (Long) requireNonNull(row.apply(field));
    var file =
        new StoredFile(
            (String) requireNonNull(row.apply(SegmentField.PATH)),
            number.applyAsLong(SegmentField.SIZE),
            number.applyAsLong(SegmentField.MODIFIED_NANOS),
            (String) row.apply(SegmentField.ETAG));
    return new ChunkHead(
        file,
        new ByteRange(number.applyAsLong(SegmentField.START), number.applyAsLong(SegmentField.END)),
        number.applyAsLong(SegmentField.ROWS),
        (String) row.apply(SegmentField.PROBLEM),
        (String) row.apply(SegmentField.TIME_ZONE));
  }

  /** Returns each file's schema as JSON, or null where none was stored. */
  List<@Nullable Object> schemas() {
    return read(SegmentField.SCHEMA.column(), SegmentField.SCHEMA.type());
  }

  /** Returns a column's summaries, without their filters. */
  List<ColumnSummary> bounds(IndexedColumn column) {
    int position = header.layout().columns().indexOf(column);
    return summaries(position, table.read(typesOf(position, false)));
  }

  /** Returns the bytes of each Bloom filter of a column, or null where a chunk has none. */
  List<@Nullable Object> filters(IndexedColumn column) {
    return read(
        SegmentField.BLOOM.column(header.layout().columns().indexOf(column)),
        SegmentField.BLOOM.type());
  }

  /** Reads the whole segment, and so checks all of it. */
  public List<ChunkEntry> entries() {
    int width = header.layout().columns().size();
    Map<String, DataType> types = new HashMap<>();
    IntStream.range(0, width).forEach(position -> types.putAll(typesOf(position, true)));
    Map<String, List<@Nullable Object>> read = table.read(types);
    List<List<ColumnSummary>> columns =
        IntStream.range(0, width).mapToObj(position -> summaries(position, read)).toList();
    List<ChunkHead> heads = heads();
    List<@Nullable Object> schemas = schemas();
    return IntStream.range(0, heads.size())
        .mapToObj(
            row ->
                new ChunkEntry(
                    heads.get(row),
                    (String) schemas.get(row),
                    columns.stream().map(column -> column.get(row)).toList()))
        .toList();
  }

  private List<@Nullable Object> read(String name, DataType type) {
    return requireNonNull(table.read(Map.of(name, type)).get(name));
  }

  private Map<String, DataType> typesOf(int position, boolean withFilter) {
    IndexedColumn column = header.layout().columns().get(position);
    Set<SegmentField> fields =
        EnumSet.range(
            SegmentField.NULLS, column.hasBounds() ? SegmentField.MAX : SegmentField.NULLS);
    if (withFilter && header.layout().filtered().contains(position)) {
      fields.add(SegmentField.BLOOM);
    }
    return fields.stream()
        .collect(Collectors.toMap(field -> field.column(position), field -> field.type(column)));
  }

  private static List<ColumnSummary> summaries(
      int position, Map<String, List<@Nullable Object>> read) {
    List<@Nullable Object> nulls = requireNonNull(read.get(SegmentField.NULLS.column(position)));
    List<@Nullable Object> none = Arrays.asList(new Object[nulls.size()]);
    List<@Nullable Object> mins = read.getOrDefault(SegmentField.MIN.column(position), none);
    List<@Nullable Object> maxes = read.getOrDefault(SegmentField.MAX.column(position), none);
    List<@Nullable Object> filters = read.getOrDefault(SegmentField.BLOOM.column(position), none);
    return IntStream.range(0, nulls.size())
        .mapToObj(
            row ->
                new ColumnSummary(
                    (Long) requireNonNull(nulls.get(row)),
                    toValue(mins.get(row)),
                    toValue(maxes.get(row)),
                    (byte[]) filters.get(row)))
        .toList();
  }

  private static @Nullable Object toValue(@Nullable Object stored) {
    if (stored instanceof byte[] bytes) {
      return UTF8String.fromBytes(bytes);
    }
    return stored instanceof String decimal ? new BigDecimal(decimal) : stored;
  }
}
