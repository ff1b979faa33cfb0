package io.esqlfed.read;

import static java.util.Objects.requireNonNull;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Values;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.CodeCache;
import io.esqlfed.format.vector.DictionaryId;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Evaluates a predicate over vectors, exactly as Spark would. */
final class RowFilter {
  /** Sets {@code matches[row]} for each selected row. */
  private interface Test {
    void run(Selection rows, boolean[] matches);
  }

  /** This is the index for a null in the result of {@link #bySign}. */
  private static final int NULL_SIGN = 3;

  private final Function<ColumnPath, Vector> vectors;
  private final Test test;
  private final boolean[] matches;

  /** If the predicate is IS NOT NULL, which Spark adds to most filters, this is what it tests. */
  private final @Nullable Vector required;

  RowFilter(Predicate predicate, Function<ColumnPath, Vector> vectors, int capacity) {
    this.vectors = vectors;
    this.matches = new boolean[capacity];
    this.test = compile(predicate);
    this.required =
        predicate instanceof Predicate.IsNull isNull && isNull.negated()
            ? vectors.apply(isNull.column())
            : null;
  }

  /** Drops the rows that do not match. The predicate's columns must be decoded for them. */
  void apply(Selection rows) {
    if (required == null || required.hasNull()) {
      test.run(rows, matches);
      rows.retain(matches, true);
    }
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
      return testNulls(vector, !isNull.negated());
    } else if (leaf instanceof Predicate.Comparison comparison) {
      if (vector instanceof DoubleVector doubles
          && comparison.value() instanceof Double real
          && !real.isNaN()) {
        return compareDoubles(doubles, bySign(comparison), real);
      } else if (vector instanceof LongVector longs && asLong(comparison.value()) != null) {
        return compareLongs(longs, bySign(comparison), requireNonNull(asLong(comparison.value())));
      }
    }
    IntPredicate onValue = onValue(leaf, vector);
    Test eachRow = each(row -> !vector.isNullAt(row) && onValue.test(row));
    return vector instanceof BytesVector texts ? byCode(texts, onValue, eachRow) : eachRow;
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
          if (all) {
            result[row] &= term[row];
          } else {
            result[row] |= term[row];
          }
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

  private static Test testNulls(Vector vector, boolean wanted) {
    return (rows, result) -> {
      for (int i = 0; i < rows.size(); i++) {
        result[rows.row(i)] = vector.isNullAt(rows.row(i)) == wanted;
      }
    };
  }

  /** Comparing numbers is the most common test, so it has loops with no lambda per row. */
  private static Test compareLongs(LongVector vector, boolean[] bySign, long value) {
    return (rows, result) -> {
      long[] values = vector.values();
      for (int i = 0; i < rows.size(); i++) {
        int row = rows.row(i);
        int sign = (values[row] > value ? 1 : 0) + (values[row] >= value ? 1 : 0);
        result[row] = bySign[vector.isNullAt(row) ? NULL_SIGN : sign];
      }
    };
  }

  /** A NaN fails both tests and so is above the constant, as in Spark. That must not be NaN. */
  private static Test compareDoubles(DoubleVector vector, boolean[] bySign, double value) {
    return (rows, result) -> {
      double[] values = vector.values();
      for (int i = 0; i < rows.size(); i++) {
        int row = rows.row(i);
        int sign = (values[row] <= value ? 0 : 1) + (values[row] < value ? 0 : 1);
        result[row] = bySign[vector.isNullAt(row) ? NULL_SIGN : sign];
      }
    };
  }

  /** Tests each entry of a dictionary once, however many rows refer to it. */
  private static Test byCode(BytesVector vector, IntPredicate onValue, Test otherwise) {
    var cache = new CodeCache();
    return (rows, result) -> {
      DictionaryId dictionary = vector.dictionary();
      if (dictionary == null) {
        otherwise.run(rows, result);
        return;
      }
      int[] verdicts = cache.of(dictionary);
      int[] codes = vector.codes();
      for (int i = 0; i < rows.size(); i++) {
        int row = rows.row(i);
        int verdict = vector.isNullAt(row) ? 0 : verdicts[codes[row]];
        if (verdict == CodeCache.UNKNOWN) {
          verdict = onValue.test(row) ? 1 : 0;
          verdicts[codes[row]] = verdict;
        }
        result[row] = verdict == 1;
      }
    };
  }

  /**
   * Returns whether the comparison holds for a value below, at and above its constant, and for
   * null.
   */
  private static boolean[] bySign(Predicate.Comparison comparison) {
    Predicate.Operator operator = comparison.operator();
    return new boolean[] {operator.holds(-1), operator.holds(0), operator.holds(1), false};
  }

  /**
   * Returns a constant as a {@link LongVector} holds it, or null for a decimal that is too large.
   */
  private static @Nullable Long asLong(Object constant) {
    if (constant instanceof BigDecimal decimal) {
      BigInteger unscaled = decimal.unscaledValue();
      return unscaled.bitLength() < Long.SIZE ? unscaled.longValue() : null;
    }
    return (Long) constant;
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
    if (constant instanceof UTF8String) {
      var texts = (BytesVector) vector;
      var value = (BytesVector) Vector.of(vector.dataType());
      value.reserve(1);
      value.put(0, constant);
      return row -> texts.compare(row, value, 0);
    }
    return row -> Values.compare(vector.value(row), constant);
  }

  private static IntPredicate among(Vector vector, Set<Object> values) {
    if (vector instanceof DoubleVector) {
      return row -> values.contains(Values.withoutNegativeZero(vector.getDouble(row)));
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
