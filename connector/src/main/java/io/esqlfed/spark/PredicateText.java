package io.esqlfed.spark;

import io.esqlfed.filter.Predicate;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.unsafe.types.UTF8String;

/** Formats a filter for a query's plan. Spark's own text form throws on some valid predicates. */
final class PredicateText {
  private PredicateText() {}

  /** Returns the conditions that must all hold, separated by commas. */
  static String of(Predicate filter) {
    return filter instanceof Predicate.And and ? join(and.terms(), ", ") : term(filter);
  }

  private static String term(Predicate predicate) {
    if (predicate instanceof Predicate.And and) {
      return "(" + join(and.terms(), " AND ") + ")";
    } else if (predicate instanceof Predicate.Or or) {
      return or.terms().isEmpty() ? "FALSE" : "(" + join(or.terms(), " OR ") + ")";
    }
    var leaf = (Predicate.Condition) predicate;
    return leaf.column().segments().stream()
        .map(name -> name.matches("\\w+") ? name : quote(name))
        .collect(Collectors.joining(".", "", " " + test(leaf)));
  }

  static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static String test(Predicate.Condition leaf) {
    if (leaf instanceof Predicate.IsNull isNull) {
      return "IS " + not(isNull.negated()) + "NULL";
    } else if (leaf instanceof Predicate.In in) {
      return in.values().stream()
          .map(PredicateText::value)
          .collect(Collectors.joining(", ", not(in.negated()) + "IN (", ")"));
    } else if (leaf instanceof Predicate.HasText has) {
      String before = has.position() == Predicate.TextPosition.START ? "" : "%";
      String after = has.position() == Predicate.TextPosition.END ? "" : "%";
      return not(has.negated()) + "LIKE '" + before + has.text() + after + "'";
    }
    var comparison = (Predicate.Comparison) leaf;
    String operator =
        switch (comparison.operator()) {
          case EQ -> "=";
          case NE -> "<>";
          case LT -> "<";
          case LE -> "<=";
          case GT -> ">";
          case GE -> ">=";
        };
    return operator + " " + value(comparison.value());
  }

  private static String join(List<Predicate> terms, String separator) {
    return terms.stream().map(PredicateText::term).collect(Collectors.joining(separator));
  }

  private static String not(boolean negated) {
    return negated ? "NOT " : "";
  }

  private static String value(Object value) {
    return value instanceof UTF8String ? "'" + value + "'" : value.toString();
  }
}
