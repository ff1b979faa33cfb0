package io.esqlfed.filter;

import io.esqlfed.ColumnPath;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A condition on columns. It has no NOT: negation is pushed into the leaves, so "unknown" and
 * "false" need not be told apart, and a leaf other than {@link IsNull} never matches a null.
 *
 * <p>Values are never null, and are as {@link Values} describes for the column's type.
 */
public sealed interface Predicate extends Serializable {
  /** Matches every row. */
  static Predicate all() {
    return new And(List.of());
  }

  /** Matches no row. */
  static Predicate none() {
    return new Or(List.of());
  }

  /** A condition on one column. */
  sealed interface Condition extends Predicate {
    ColumnPath column();
  }

  /** Matches where every term does. */
  record And(List<Predicate> terms) implements Predicate {}

  /** Matches where some term does. */
  record Or(List<Predicate> terms) implements Predicate {}

  /** Matches where the column is null or, when negated, where it is not. */
  record IsNull(ColumnPath column, boolean negated) implements Condition {}

  /** Matches where {@code column operator value} holds. */
  record Comparison(ColumnPath column, Operator operator, Object value) implements Condition {}

  /** Matches where the column is among the values or, when negated, among none of them. */
  record In(ColumnPath column, Set<Object> values, boolean negated) implements Condition {}

  /** Matches where a string holds the text at that place or, when negated, does not. */
  record HasText(ColumnPath column, TextPosition place, UTF8String text, boolean negated)
      implements Condition {}

  /** Where {@link HasText} looks. */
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

  /** The operator of a {@link Comparison}. */
  enum Operator {
    EQ,
    NE,
    LT,
    LE,
    GT,
    GE;

    /** Whether it holds, given the sign of comparing the column's value with the predicate's. */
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

  /** The names of the columns that it tests, in order of appearance. */
  default Set<ColumnPath> columns() {
    Set<ColumnPath> names = new LinkedHashSet<>();
    if (this instanceof Condition leaf) {
      names.add(leaf.column());
    } else {
      List<Predicate> terms = this instanceof And and ? and.terms() : ((Or) this).terms();
      terms.forEach(term -> names.addAll(term.columns()));
    }
    return names;
  }
}
