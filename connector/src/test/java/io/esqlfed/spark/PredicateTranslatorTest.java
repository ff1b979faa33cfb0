package io.esqlfed.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.spark.PredicateTranslator.Translation;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class PredicateTranslatorTest {
  private static final List<Double> NUMBERS =
      Arrays.asList(null, -1.0, -0.0, 0.0, 2.0, Double.POSITIVE_INFINITY, Double.NaN);
  private static final List<String> COMPARISONS = List.of("=", "<>", "<", "<=", ">", ">=", "<=>");

  /** This translator knows the columns x and y, but not z. */
  private static final PredicateTranslator DOUBLES = translator(DataTypes.DoubleType, "x", "y");

  @Property(seed = "7", tries = 400)
  void agreesWithThreeValuedLogicAndNeverLosesARow(@ForAll long seed) {
    var random = new Random(seed);
    Expression condition = randomCondition(random, 3);
    Translation translation = DOUBLES.translate(condition);
    for (int i = 0; i < 30; i++) {
      Map<String, Double> row = new HashMap<>();
      Stream.of("x", "y", "z").forEach(name -> row.put(name, pick(random, NUMBERS)));
      boolean expected = Boolean.TRUE.equals(truth(condition, row));
      boolean matched =
          ValueRange.mayMatch(
              translation.predicate(),
              name ->
                  ValueRange.of(
                      row.get(name.dotted()) == null ? null : row.get(name.dotted()) + 0.0));
      if (expected || translation.exact()) {
        assertThat(matched).as("%s on %s", translation, row).isEqualTo(expected);
      }
    }
  }

  @Test
  void keepsTheKnownSideOfAConjunction() {
    Expression known = call("IS_NULL", column("x"));
    Expression unknown = call("IS_NULL", column("z"));
    assertThat(DOUBLES.translate(call("NOT", call("OR", known, unknown))))
        .isEqualTo(new Translation(new Predicate.IsNull(ColumnPath.of("x"), true), false));
    assertThat(DOUBLES.translate(call("NOT", known)).exact()).isTrue();
    assertThat(DOUBLES.translate(call("OR", known, unknown)).isUseful()).isFalse();
  }

  @Test
  void aDottedNameIsNotANestedField() {
    var translator = translator(DataTypes.DoubleType, "a.b");
    assertThat(translator.translate(call("IS_NULL", column("`a.b`"))).exact()).isTrue();
    assertThat(translator.translate(call("IS_NULL", column("a.b"))).isUseful()).isFalse();
  }

  @Test
  void aDecimalTakesTheColumnsScaleOrIsLeftToSpark() {
    var translator = translator(DataTypes.createDecimalType(6, 2), "d");
    DataType wide = DataTypes.createDecimalType(8, 3);
    Expression fits = call("=", column("d"), new TestLiteral(Decimal.apply("1.500"), wide));
    Expression finer = call("=", column("d"), new TestLiteral(Decimal.apply("1.505"), wide));
    assertThat(translator.translate(fits).predicate())
        .isEqualTo(
            new Predicate.Comparison(
                ColumnPath.of("d"), Predicate.Operator.EQ, new BigDecimal("1.50")));
    assertThat(translator.translate(finer).isUseful()).isFalse();
  }

  @Test
  void aLiteralOfAnotherTypeIsLeftToSpark() {
    Expression day = new TestLiteral(20_000, DataTypes.DateType);
    assertThat(translator(DataTypes.TimestampType, "t").translate(call("<", column("t"), day)))
        .isEqualTo(Translation.UNKNOWN);
  }

  @Test
  void textTestsKeepTheirDirection() {
    var translator = translator(DataTypes.StringType, "s");
    UTF8String text = UTF8String.fromString("ab");
    Expression literal = new TestLiteral(text, DataTypes.StringType);
    assertThat(
            translator.translate(call("NOT", call("ENDS_WITH", column("s"), literal))).predicate())
        .isEqualTo(
            new Predicate.HasText(ColumnPath.of("s"), Predicate.TextPosition.END, text, true));
    assertThat(translator.translate(call("STARTS_WITH", literal, column("s"))).isUseful())
        .isFalse();
  }

  private static Expression randomCondition(Random random, int depth) {
    Expression column = column(pick(random, List.of("x", "y", "x", "y", "z")));
    return switch (random.nextInt(depth == 0 ? 4 : 8)) {
      case 0 -> call(pick(random, COMPARISONS), column, number(random));
      case 1 -> call(pick(random, COMPARISONS), number(random), column);
      case 2 -> call("IN", column, number(random), number(random));
      case 3 -> call(random.nextBoolean() ? "IS_NULL" : "IS_NOT_NULL", column);
      case 4, 5 -> call("NOT", randomCondition(random, depth - 1));
      default ->
          call(
              random.nextBoolean() ? "AND" : "OR",
              randomCondition(random, depth - 1),
              randomCondition(random, depth - 1));
    };
  }

  /** Evaluates the expression in SQL's three-valued logic, where null means unknown. */
  private static Boolean truth(Expression expression, Map<String, Double> row) {
    String name = ((GeneralScalarExpression) expression).name();
    Expression[] parts = expression.children();
    return switch (name) {
      case "NOT" -> not(truth(parts[0], row));
      case "OR" -> or(truth(parts[0], row), truth(parts[1], row));
      case "AND" -> not(or(not(truth(parts[0], row)), not(truth(parts[1], row))));
      case "IS_NULL" -> value(parts[0], row) == null;
      case "IS_NOT_NULL" -> value(parts[0], row) != null;
      case "IN" ->
          or(truth(call("=", parts[0], parts[1]), row), truth(call("=", parts[0], parts[2]), row));
      default -> compare(name, value(parts[0], row), value(parts[1], row));
    };
  }

  private static Boolean compare(String operator, Double left, Double right) {
    if (left == null || right == null) {
      return operator.equals("<=>") ? Objects.equals(left, right) : null;
    }
    int order = Double.compare(left + 0.0, right + 0.0);
    if (order == 0) {
      return operator.contains("=");
    }
    return !operator.equals("<=>") && operator.contains(order < 0 ? "<" : ">");
  }

  private static Boolean not(Boolean truth) {
    return truth == null ? null : !truth;
  }

  private static Boolean or(Boolean left, Boolean right) {
    if (Boolean.TRUE.equals(left) || Boolean.TRUE.equals(right)) {
      return true;
    }
    return (left == null || right == null) ? null : false;
  }

  private static Double value(Expression operand, Map<String, Double> row) {
    return operand instanceof TestLiteral constant
        ? (Double) constant.value()
        : row.get(operand.references()[0].fieldNames()[0]);
  }

  private static PredicateTranslator translator(DataType type, String... names) {
    return new PredicateTranslator(
        Stream.of(names).collect(Collectors.toMap(ColumnPath::of, name -> type)));
  }

  private static Expression call(String name, Expression... children) {
    return new GeneralScalarExpression(name, children);
  }

  private static Expression column(String name) {
    return Expressions.column(name);
  }

  private static Expression number(Random random) {
    return new TestLiteral(pick(random, NUMBERS), DataTypes.DoubleType);
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private record TestLiteral(Object value, DataType dataType) implements Literal<Object> {}
}
