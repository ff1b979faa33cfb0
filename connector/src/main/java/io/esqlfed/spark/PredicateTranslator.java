package io.esqlfed.spark;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Predicate.Operator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Turns Spark's conditions into {@link Predicate}s over a chosen set of columns.
 *
 * <p>Negation is carried down to the leaves, so a part that cannot be translated can stand as
 * "every row" at any depth, and the result still matches every row that the condition does.
 */
final class PredicateTranslator {
  /** A translation is exact if it matches no more rows than the condition does. */
  record Translation(Predicate predicate, boolean exact) {
    static final Translation UNKNOWN = new Translation(Predicate.all(), false);

    boolean isUseful() {
      return !predicate.equals(Predicate.all());
    }
  }

  private static final Map<String, Operator> OPERATORS =
      Map.of(
          "=", Operator.EQ,
          "<>", Operator.NE,
          "<", Operator.LT,
          "<=", Operator.LE,
          ">", Operator.GT,
          ">=", Operator.GE);

  private static final Map<String, Predicate.TextPosition> TEXT_POSITIONS =
      Map.of(
          "STARTS_WITH", Predicate.TextPosition.START,
          "ENDS_WITH", Predicate.TextPosition.END,
          "CONTAINS", Predicate.TextPosition.ANYWHERE);

  private final Map<ColumnPath, DataType> columns;

  PredicateTranslator(Map<ColumnPath, DataType> columns) {
    this.columns = columns;
  }

  /** Translates conditions that must all hold. */
  Translation translate(Expression... conditions) {
    return combine(conditions, true, false);
  }

  private Translation translate(Expression expression, boolean negated) {
    if (!(expression instanceof GeneralScalarExpression call)) {
      return Translation.UNKNOWN;
    }
    return switch (call.name()) {
      case "NOT" -> translate(call.children()[0], !negated);
      case "AND" -> combine(call.children(), !negated, negated);
      case "OR" -> combine(call.children(), negated, negated);
      case "ALWAYS_TRUE" -> new Translation(constant(!negated), true);
      case "ALWAYS_FALSE" -> new Translation(constant(negated), true);
      default ->
          leaf(call.name(), List.of(call.children()), negated)
              .map(predicate -> new Translation(predicate, true))
              .orElse(Translation.UNKNOWN);
    };
  }

  private Translation combine(Expression[] parts, boolean isAnd, boolean negated) {
    List<Translation> translated = Stream.of(parts).map(part -> translate(part, negated)).toList();
    boolean exact = translated.stream().allMatch(Translation::exact);
    List<Predicate> terms =
        translated.stream().filter(Translation::isUseful).map(Translation::predicate).toList();
    if (!isAnd && terms.size() < parts.length) {
      return new Translation(Predicate.all(), exact);
    } else if (terms.size() == 1) {
      return new Translation(terms.get(0), exact);
    }
    return new Translation(isAnd ? new Predicate.And(terms) : new Predicate.Or(terms), exact);
  }

  /** Translates a test of a column against literals. A comparison may have it on either side. */
  private Optional<Predicate> leaf(String name, List<Expression> operands, boolean negated) {
    boolean reversed =
        operands.size() == 2
            && operands.get(0) instanceof Literal
            && (OPERATORS.containsKey(name) || name.equals("<=>"));
    List<Expression> ordered = reversed ? List.of(operands.get(1), operands.get(0)) : operands;
    if (ordered.isEmpty() || !(ordered.get(0) instanceof NamedReference reference)) {
      return Optional.empty();
    }
    var column = ColumnPath.of(reference.fieldNames());
    DataType type = columns.get(column);
    if (type == null) {
      return Optional.empty();
    }
    Set<Object> values = new LinkedHashSet<>();
    boolean anyNull = false;
    for (Expression operand : ordered.subList(1, ordered.size())) {
      if (!(operand instanceof Literal<?> literal)) {
        return Optional.empty();
      } else if (literal.value() == null) {
        anyNull = true;
        continue;
      }
      Optional<Object> value = Literals.toValue(literal, type);
      if (value.isEmpty()) {
        return Optional.empty();
      }
      values.add(value.get());
    }
    if (name.equals("IN")) {
      return Optional.of(membership(column, values, anyNull, negated));
    }
    Object value = values.isEmpty() ? null : values.iterator().next();
    return test(name, column, value, reversed, negated);
  }

  private static Predicate membership(
      ColumnPath column, Set<Object> values, boolean anyNull, boolean negated) {
    if (anyNull && negated) {
      return Predicate.none();
    }
    return values.isEmpty() ? constant(negated) : new Predicate.In(column, values, negated);
  }

  private static Optional<Predicate> test(
      String name, ColumnPath column, @Nullable Object value, boolean reversed, boolean negated) {
    Operator operator = OPERATORS.get(name);
    Predicate.TextPosition position = TEXT_POSITIONS.get(name);
    if (name.equals("IS_NULL") || name.equals("IS_NOT_NULL")) {
      return Optional.of(new Predicate.IsNull(column, name.equals("IS_NULL") == negated));
    } else if (name.equals("<=>")) {
      return Optional.of(nullSafeEquality(column, value, negated));
    } else if (operator != null && value != null) {
      Operator oriented = reversed ? mirror(operator) : operator;
      return Optional.of(
          new Predicate.Comparison(column, negated ? opposite(oriented) : oriented, value));
    } else if (position != null && value != null) {
      return Optional.of(new Predicate.HasText(column, position, (UTF8String) value, negated));
    }
    // With a null operand these tests are unknown, and so are their negations.
    return operator != null || position != null ? Optional.of(Predicate.none()) : Optional.empty();
  }

  private static Predicate nullSafeEquality(
      ColumnPath column, @Nullable Object value, boolean negated) {
    if (value == null) {
      return new Predicate.IsNull(column, negated);
    } else if (!negated) {
      return new Predicate.Comparison(column, Operator.EQ, value);
    }
    return new Predicate.Or(
        List.of(
            new Predicate.IsNull(column, false),
            new Predicate.Comparison(column, Operator.NE, value)));
  }

  private static Predicate constant(boolean truth) {
    return truth ? Predicate.all() : Predicate.none();
  }

  private static Operator mirror(Operator operator) {
    return switch (operator) {
      case EQ, NE -> operator;
      case LT -> Operator.GT;
      case LE -> Operator.GE;
      case GT -> Operator.LT;
      case GE -> Operator.LE;
    };
  }

  /** This is right for NaN too, since Spark's order on floating-point numbers is total. */
  private static Operator opposite(Operator operator) {
    return switch (operator) {
      case EQ -> Operator.NE;
      case NE -> Operator.EQ;
      case LT -> Operator.GE;
      case LE -> Operator.GT;
      case GT -> Operator.LE;
      case GE -> Operator.LT;
    };
  }
}
