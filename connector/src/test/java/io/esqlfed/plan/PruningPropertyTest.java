package io.esqlfed.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Predicate.Operator;
import io.esqlfed.filter.Values;
import io.esqlfed.storage.InventedStorage;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.unsafe.types.UTF8String;

/** Puts rows in partition folders as a writer would, and compares pruning with testing each row. */
class PruningPropertyTest {
  private static final long MINUTE = 60_000_000L;
  private static final long NEW_YEAR = InventedDataset.micros("2025-01-01T00:00:00Z");
  private static final List<String> SITES = List.of("a", "ab", "b c", "é");
  private static final List<String> COLUMNS =
      List.of("site", "year", "month", "day", "t", "t", "n", "_file.name", "_file.directory");
  private static final String SPEC = "year(t), month(t), day(t), lag(t, 30m), lead(t, 10m)";

  /** Describes a file that holds one row. */
  private record FileRow(String path, Map<String, Object> values) {}

  @Property(tries = 300, seed = "23")
  void pruningNeverChangesAResult(
      @ForAll Random random, @ForAll boolean isHive, @ForAll boolean isFlat) {
    List<FileRow> rows = IntStream.range(0, 40).mapToObj(i -> anyRow(random, i, isHive)).toList();
    var storage = new InventedStorage(isFlat).with(rows.stream().map(FileRow::path).toList());
    var dataset =
        InventedDataset.of(
            storage,
            random.nextBoolean() ? "**" : "*/*/*/*/*",
            "mappings",
            InventedDataset.DECLARED,
            "partition_path",
            "{site}/{year}/{month}/{day}",
            "partition_spec",
            SPEC);
    // The first scan prunes the schema's listing, and the second skips folders as it lists.
    for (int scan = 0; scan < 4; scan++) {
      Predicate filter = anyFilter(random, rows, 2);
      List<String> matching =
          rows.stream().filter(row -> holds(filter, row)).map(FileRow::path).toList();

      List<String> kept = dataset.select(filter);

      assertThat(kept).as("%s", filter).containsAll(matching);
      if (dataset.columns().evaluatesFully(filter)) {
        assertThat(kept).as("%s", filter).hasSameSizeAs(matching);
      }
    }
  }

  private static FileRow anyRow(Random random, int number, boolean isHive) {
    long time =
        NEW_YEAR
            + (random.nextInt(5) - 2L) * 1440 * MINUTE * (random.nextInt(4) == 0 ? 31 : 1)
            + (random.nextInt(9) - 4L) * 10 * MINUTE;
    long filed = time + (random.nextInt(5) - 1L) * 10 * MINUTE;
    LocalDate day = LocalDate.ofEpochDay(filed / (1440 * MINUTE));
    Map<String, Object> values = new HashMap<>();
    values.put("site", UTF8String.fromString(SITES.get(random.nextInt(SITES.size()))));
    values.put("year", (long) day.getYear());
    values.put("month", (long) day.getMonthValue());
    values.put("day", (long) day.getDayOfMonth());
    List<String> folders = new ArrayList<>();
    for (String key : COLUMNS.subList(0, 4)) {
      String text = values.get(key).toString();
      if (isHive && number > 0 && random.nextInt(10) == 0) {
        values.remove(key);
        folders.add(
            random.nextBoolean() && !key.equals("site")
                ? "other"
                : key + "=__HIVE_DEFAULT_PARTITION__");
      } else {
        folders.add(
            isHive ? key + "=" + (random.nextBoolean() ? text : text.replace(" ", "%20")) : text);
      }
    }
    String directory = String.join("/", folders);
    values.put("t", time);
    values.put("n", (long) random.nextInt(3));
    values.put("_file.name", UTF8String.fromString(number + ".csv"));
    values.put("_file.directory", UTF8String.fromString(InventedStorage.ROOT + directory));
    return new FileRow(directory + "/" + number + ".csv", values);
  }

  private static Predicate anyFilter(Random random, List<FileRow> rows, int depth) {
    if (depth > 0 && random.nextInt(3) > 0) {
      List<Predicate> terms =
          List.of(anyFilter(random, rows, depth - 1), anyFilter(random, rows, depth - 1));
      return random.nextBoolean() ? new Predicate.And(terms) : new Predicate.Or(terms);
    }
    String column = COLUMNS.get(random.nextInt(COLUMNS.size()));
    Object value = rows.get(random.nextInt(rows.size())).values.get(column);
    int kind = random.nextInt(6);
    if (value == null || kind == 0) {
      return new Predicate.IsNull(ColumnPath.parse(column), random.nextBoolean());
    } else if (kind == 1) {
      return new Predicate.In(
          ColumnPath.parse(column),
          new HashSet<>(List.of(value, rows.get(0).values.get(column))),
          random.nextBoolean());
    } else if (kind == 2 && value instanceof UTF8String text) {
      UTF8String start = text.substring(0, 1 + random.nextInt(text.numChars()));
      return new Predicate.HasText(
          ColumnPath.parse(column),
          anyOf(random, Predicate.TextPosition.values()),
          start,
          random.nextBoolean());
    }
    return new Predicate.Comparison(
        ColumnPath.parse(column), anyOf(random, Operator.values()), value);
  }

  private static <T> T anyOf(Random random, T[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static boolean holds(Predicate filter, FileRow row) {
    if (filter instanceof Predicate.And and) {
      return and.terms().stream().allMatch(term -> holds(term, row));
    } else if (filter instanceof Predicate.Or or) {
      return or.terms().stream().anyMatch(term -> holds(term, row));
    }
    Object value = row.values.get(((Predicate.Condition) filter).column().dotted());
    if (filter instanceof Predicate.IsNull isNull) {
      return (value == null) != isNull.negated();
    } else if (value == null) {
      return false;
    } else if (filter instanceof Predicate.In in) {
      return in.values().contains(value) != in.negated();
    } else if (filter instanceof Predicate.HasText has) {
      return has.position().holds((UTF8String) value, has.text()) != has.negated();
    }
    var comparison = (Predicate.Comparison) filter;
    return comparison.operator().holds(Values.compare(value, comparison.value()));
  }
}
