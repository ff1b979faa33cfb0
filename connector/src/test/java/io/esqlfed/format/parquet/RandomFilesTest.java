package io.esqlfed.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.filter.Values;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

/** Checks random files from parquet-hadoop's writer against the values that went into them. */
final class RandomFilesTest {
  private static final double[] NULL_SHARES = {0, 0.02, 0.5, 0.98};

  private static final List<List<Scalar>> DRIFTS =
      List.of(
          List.of(Scalar.BYTE, Scalar.INT, Scalar.LONG, Scalar.UNSIGNED_INT),
          List.of(Scalar.INT, Scalar.LONG, Scalar.FLOAT, Scalar.DOUBLE),
          List.of(
              Scalar.INT,
              Scalar.UNSIGNED_LONG,
              Scalar.INT_DECIMAL,
              Scalar.FIXED_DECIMAL,
              Scalar.WIDE_DECIMAL,
              Scalar.BINARY_DECIMAL),
          List.of(Scalar.DATE, Scalar.MILLIS, Scalar.LOCAL_MICROS, Scalar.NANOS, Scalar.INT96),
          List.of(Scalar.values()));

  @Property(tries = 120, seed = "31", shrinking = ShrinkingMode.OFF)
  void everyValueIsReadAsWrittenWhicheverRowsAreSelected(@ForAll long seed) {
    var random = new Random(seed);
    List<RandomField> shapes =
        Stream.generate(() -> RandomField.any(random, 3)).limit(1 + random.nextInt(4)).toList();
    var builder =
        new ParquetBuilder("required int64 pick; " + RandomField.declareAll(shapes))
            .withAnyLayout(random);
    double nulls = NULL_SHARES[random.nextInt(NULL_SHARES.length)];
    int stretch = random.nextBoolean() ? 1 : 300;
    List<List<Object>> written = new ArrayList<>();
    long pick = 0;
    for (int row = random.nextInt(8) == 0 ? 9000 : random.nextInt(1500); row > 0; row--) {
      pick = row % stretch == 0 ? random.nextInt(100) : pick;
      Scalar.Value values = RandomField.valuesOf(shapes, random, nulls);
      builder.row(prepend(pick, (List<?>) values.stored()).toArray());
      written.add(prepend(pick, RandomField.flatten(shapes, (List<?>) values.read())));
    }
    byte[] file = builder.build();

    for (long below : new long[] {100, 40, 2}) {
      var scan =
          new Scan(file)
              .where(new Predicate.Comparison(ColumnPath.of("pick"), Predicate.Operator.LT, below))
              .remote(random.nextBoolean())
              .inSplitsOf(1 + file.length / (1 + random.nextInt(4)));
      assertThat(scan.rows())
          .isEqualTo(written.stream().filter(row -> (Long) row.get(0) < below).toList());
    }
  }

  @Test
  void skippingNeverChangesTheRowsOfDriftingFiles() {
    var random = new Random(32);
    long groupsSkipped = 0;
    long pageRowsSkipped = 0;
    for (int dataset = 0; dataset < 120; dataset++) {
      List<Scalar> types = DRIFTS.get(random.nextInt(DRIFTS.size()));
      byte[][] files =
          Stream.generate(() -> clusteredFile(types.get(random.nextInt(types.size())), random))
              .limit(1 + random.nextInt(2))
              .toArray(byte[][]::new);
      List<List<Object>> all = new Scan(files).set("error_mode", "null_field").rows();
      for (int query = 0; query < 8; query++) {
        Predicate filter = anyFilter(all, random, 2);
        var scan =
            new Scan(files)
                .set("error_mode", "null_field")
                .where(filter)
                .remote(random.nextBoolean());
        assertThat(scan.rows())
            .as("%s over %s", filter, scan.types())
            .isEqualTo(all.stream().filter(row -> matches(filter, row)).toList());
        groupsSkipped += scan.count(Counter.ROW_GROUPS_SKIPPED);
        pageRowsSkipped += scan.count(Counter.PAGE_ROWS_SKIPPED);
      }
    }
    assertThat(groupsSkipped).isGreaterThan(100);
    assertThat(pageRowsSkipped).isGreaterThan(30_000);
  }

  @Property(tries = 80, seed = "33", shrinking = ShrinkingMode.OFF)
  void whatAFooterAnswersIsWhatTheRowsGive(@ForAll long seed) {
    var random = new Random(seed);
    var scan = new Scan(clusteredFile(RandomField.oneOf(random, Scalar.values()), random));
    List<Object> values =
        scan.rows().stream().map(row -> row.get(0)).filter(Objects::nonNull).toList();
    Map<Aggregate.Operation, Optional<Object>> expected =
        Map.of(
            Aggregate.Operation.COUNT, Optional.of((long) values.size()),
            Aggregate.Operation.MIN, values.stream().min(Values::compare),
            Aggregate.Operation.MAX, values.stream().max(Values::compare));

    expected.forEach(
        (kind, value) ->
            scan.aggregate(new Aggregate(kind, 0))
                .ifPresent(
                    answer ->
                        assertThat(answer)
                            .as("%s of %s", kind, scan.types())
                            .containsExactly(value.orElse(null))));
  }

  /** Generates slowly drifting values with gaps and runs of nulls, so that statistics can prune. */
  private static byte[] clusteredFile(Scalar type, Random random) {
    var builder =
        new ParquetBuilder("optional " + type.declare("v") + " required int64 n;")
            .withAnyLayout(random);
    long number = random.nextInt(5) == 0 ? (1L << 53) - 50 : random.nextInt(400) - 300;
    boolean isNull = false;
    for (long row = 0; row < 900; row++) {
      number += random.nextInt(8) == 0 ? random.nextInt(6) - 1 : 0;
      isNull ^= random.nextInt(isNull ? 40 : 300) == 0;
      builder.row(isNull ? null : type.of(number).stored(), row);
    }
    return builder.build();
  }

  private static Predicate anyFilter(List<List<Object>> rows, Random random, int depth) {
    if (depth > 0 && random.nextInt(3) == 0) {
      var terms = List.of(anyFilter(rows, random, depth - 1), anyFilter(rows, random, depth - 1));
      return random.nextBoolean() ? new Predicate.And(terms) : new Predicate.Or(terms);
    }
    int column = random.nextInt(5) == 0 ? 1 : 0;
    String name = column == 0 ? "v" : "n";
    Object value = literal(rows.get(random.nextInt(rows.size())).get(column));
    Object other = literal(rows.get(random.nextInt(rows.size())).get(column));
    if (value == null || other == null) {
      return new Predicate.IsNull(ColumnPath.of(name), random.nextBoolean());
    } else if (random.nextInt(4) == 0) {
      return new Predicate.In(
          ColumnPath.of(name), Set.copyOf(List.of(value, other)), random.nextInt(4) == 0);
    } else if (value instanceof UTF8String text && random.nextInt(4) == 0) {
      return new Predicate.HasText(
          ColumnPath.of(name),
          RandomField.oneOf(random, Predicate.TextPosition.values()),
          text.substring(0, 3),
          random.nextInt(4) == 0);
    }
    return new Predicate.Comparison(
        ColumnPath.of(name), RandomField.oneOf(random, Predicate.Operator.values()), value);
  }

  private static Object literal(Object value) {
    return value instanceof Double real ? (Object) (real + 0.0) : value;
  }

  private static boolean matches(Predicate filter, List<Object> row) {
    return ValueRange.mayMatch(
        filter, name -> ValueRange.of(literal(row.get(name.dotted().equals("v") ? 0 : 1))));
  }

  private static List<Object> prepend(Object first, List<?> rest) {
    List<Object> all = new ArrayList<>(rest);
    all.add(0, first);
    return all;
  }
}
