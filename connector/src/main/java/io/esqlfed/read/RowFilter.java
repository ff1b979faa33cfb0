package io.esqlfed.read;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Values;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;

/** Evaluates a predicate over vectors, exactly as Spark would. */
final class RowFilter {
  /** Sets {@code matches[row]} for each selected row. */
  private interface Test {
    void run(Selection rows, boolean[] matches);
  }

  private final Function<ColumnPath, Vector> vectors;
  private final Test test;
  private final boolean[] matches;

  RowFilter(Predicate predicate, Function<ColumnPath, Vector> vectors, int capacity) {
    this.vectors = vectors;
    this.matches = new boolean[capacity];
    this.test = compile(predicate);
  }

  /** Drops the rows that do not match. The predicate's columns must be decoded for them. */
  void apply(Selection rows) {
    test.run(rows, matches);
    rows.retain(matches, true);
  }

  private Test compile(Predicate predicate) {
    if (predicate instanceof Predicate.And and) {
      return combine(and.terms(), true);
    } else if (predicate instanceof Predicate.Or or) {
      return combine(or.terms(), false);
    }
    var leaf = (Predicate.Condition) predicate;
    Vector vector = vectors.apply(leaf.column());
    if (leaf instanceof Predicate.IsNull isNull) {
      return each(row -> vector.isNullAt(row) != isNull.negated());
    } else if (leaf instanceof Predicate.Comparison comparison
        && comparison.value() instanceof Long value) {
      return compareLongs((LongVector) vector, comparison.operator(), value);
    }
    IntPredicate onValue = onValue(leaf, vector);
    return each(row -> !vector.isNullAt(row) && onValue.test(row));
  }

  private Test combine(List<Predicate> terms, boolean all) {
    List<Test> tests = terms.stream().map(this::compile).toList();
    boolean[] term = new boolean[matches.length];
    return (rows, result) -> {
      Arrays.fill(result, all);
      for (Test next : tests) {
        next.run(rows, term);
        for (int i = 0; i < rows.size(); i++) {
          int row = rows.row(i);
          result[row] = all ? result[row] && term[row] : result[row] || term[row];
        }
      }
    };
  }

  private static Test each(IntPredicate holds) {
    return (rows, result) -> {
      for (int i = 0; i < rows.size(); i++) {
        result[rows.row(i)] = holds.test(rows.row(i));
      }
    };
  }

  /** Comparing longs is the most common test, so it has its own loop with no lambda per row. */
  private static Test compareLongs(LongVector vector, Predicate.Operator operator, long value) {
    boolean[] bySign = {operator.holds(-1), operator.holds(0), operator.holds(1)};
    return (rows, result) -> {
      long[] values = vector.values();
      for (int i = 0; i < rows.size(); i++) {
        int row = rows.row(i);
        result[row] =
            bySign[Integer.signum(Long.compare(values[row], value)) + 1] && !vector.isNullAt(row);
      }
    };
  }

  private static IntPredicate onValue(Predicate.Condition leaf, Vector vector) {
    if (leaf instanceof Predicate.Comparison comparison) {
      Predicate.Operator operator = comparison.operator();
      IntUnaryOperator order = order(vector, comparison.value());
      return row -> operator.holds(order.applyAsInt(row));
    } else if (leaf instanceof Predicate.In in) {
      IntPredicate among = among(vector, in.values());
      return row -> among.test(row) != in.negated();
    }
    var has = (Predicate.HasText) leaf;
    return row ->
        has.position().holds(text((BytesVector) vector, row), has.text()) != has.negated();
  }

  /** Returns a function that compares a row's value with a constant. */
  private static IntUnaryOperator order(Vector vector, Object constant) {
    if (constant instanceof Double value) {
      return row -> Values.compareDoubles(vector.getDouble(row), value);
    } else if (constant instanceof UTF8String text) {
      byte[] value = text.getBytes();
      var texts = (BytesVector) vector;
      return row -> {
        int start = texts.start(row);
        return Arrays.compareUnsigned(
            texts.array(row), start, start + texts.length(row), value, 0, value.length);
      };
    }
    return row -> Values.compare(vector.value(row), constant);
  }

  private static IntPredicate among(Vector vector, Set<Object> values) {
    if (vector instanceof DoubleVector) {
      // Adding zero turns -0.0 into the 0.0 that predicates hold.
      return row -> values.contains(vector.getDouble(row) + 0.0);
    } else if (vector.dataType() instanceof DecimalType) {
      return row -> values.contains(vector.value(row));
    } else if (vector instanceof BytesVector texts) {
      return row -> values.contains(text(texts, row));
    }
    long[] sorted = values.stream().mapToLong(Long.class::cast).sorted().toArray();
    return row -> Arrays.binarySearch(sorted, vector.getLong(row)) >= 0;
  }

  private static UTF8String text(BytesVector vector, int row) {
    return UTF8String.fromBytes(vector.array(row), vector.start(row), vector.length(row));
  }
}
