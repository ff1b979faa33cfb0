package io.esqlfed.filter;

import io.esqlfed.ColumnPath;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Represents a condition on columns. Negation is pushed into the leaves, so SQL's "unknown" can be
 * treated as "false", and only {@link IsNull} ever matches a null.
 *
 * <p>Values are never null, and have the form that {@link Values} describes for the column's type.
 */
public sealed interface Predicate extends Serializable {
  static Predicate all() {
    return new And(List.of());
  }

  static Predicate none() {
    return new Or(List.of());
  }

  sealed interface Condition extends Predicate {
    ColumnPath column();

    /** Returns the values of an equality or IN condition, and nothing for any other. */
    default Collection<Object> soughtValues() {
      if (this instanceof Comparison comparison && comparison.operator() == Operator.EQ) {
        return List.of(comparison.value());
      }
      return this instanceof In in && !in.negated() ? in.values() : List.of();
    }
  }

  /** Tests one condition against what is known of some rows. */
  interface ConditionTest<E extends Exception> {
    boolean mayMatch(Condition condition) throws E;
  }

  record And(List<Predicate> terms) implements Predicate {}

  record Or(List<Predicate> terms) implements Predicate {}

  /** Matches where the column is null or, when negated, where it is not. */
  record IsNull(ColumnPath column, boolean negated) implements Condition {}

  /** Matches where {@code column operator value} holds. */
  record Comparison(ColumnPath column, Operator operator, Object value) implements Condition {}

  /** Matches where the column is among the values or, when negated, among none of them. */
  record In(ColumnPath column, Set<Object> values, boolean negated) implements Condition {}

  /** Matches where a string has the text at that position or, when negated, does not. */
  record HasText(ColumnPath column, TextPosition position, UTF8String text, boolean negated)
      implements Condition {}

  enum TextPosition {
    START,
    END,
    ANYWHERE;

    public boolean holds(UTF8String value, UTF8String text) {
      return switch (this) {
        case START -> value.startsWith(text);
        case END -> value.endsWith(text);
        case ANYWHERE -> value.contains(text);
      };
    }
  }

  enum Operator {
    EQ,
    NE,
    LT,
    LE,
    GT,
    GE;

    /** Tests the operator, given the sign of comparing the column's value with the constant. */
    public boolean holds(int order) {
      return switch (this) {
        case EQ -> order == 0;
        case NE -> order != 0;
        case LT -> order < 0;
        case LE -> order <= 0;
        case GT -> order > 0;
        case GE -> order >= 0;
      };
    }
  }

  /** Returns the terms of an AND or an OR, and nothing for a condition. */
  default List<Predicate> terms() {
    return List.of();
  }

  /** Returns false only if the test rules out enough conditions for no row to match. */
  default <E extends Exception> boolean mayMatch(ConditionTest<E> test) throws E {
    if (this instanceof Condition condition) {
      return test.mayMatch(condition);
    }
    boolean isOr = this instanceof Or;
    for (Predicate term : terms()) {
      if (term.mayMatch(test) == isOr) {
        return isOr;
      }
    }
    return !isOr;
  }

  /** Returns the tested columns, in order of appearance. */
  default Set<ColumnPath> columns() {
    Set<ColumnPath> names = new LinkedHashSet<>();
    if (this instanceof Condition leaf) {
      names.add(leaf.column());
    }
    terms().forEach(term -> names.addAll(term.columns()));
    return names;
  }
}
