package io.esqlfed.format.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Describes a random field of any nesting, and generates values for it. */
record RandomField(
    Nesting kind, boolean optional, Scalar scalar, List<RandomField> children, int spread) {
  enum Nesting {
    LEAF,
    STRUCT,
    LIST,
    MAP
  }

  private static final int[] SPREADS = {1, 5, 300, 0};

  static RandomField any(Random random, int depth) {
    Nesting kind =
        depth == 0 || random.nextBoolean()
            ? Nesting.LEAF
            : oneOf(random, Nesting.STRUCT, Nesting.LIST, Nesting.MAP);
    List<RandomField> children =
        switch (kind) {
          case LEAF -> List.of();
          case STRUCT ->
              Stream.generate(() -> any(random, depth - 1)).limit(1 + random.nextInt(3)).toList();
          case LIST -> List.of(any(random, depth - 1));
          case MAP ->
              List.of(
                  new RandomField(Nesting.LEAF, false, Scalar.STRING, List.of(), 9),
                  any(random, depth - 1));
        };
    Scalar scalar = oneOf(random, Scalar.values());
    return new RandomField(
        kind, random.nextInt(4) > 0, scalar, children, SPREADS[random.nextInt(SPREADS.length)]);
  }

  @SafeVarargs
  static <T> T oneOf(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  String declare(String name) {
    return (optional ? "optional " : "required ")
        + switch (kind) {
          case LEAF -> scalar.declare(name);
          case STRUCT -> "group %s { %s }".formatted(name, declareAll(children));
          case LIST ->
              "group %s (LIST) { repeated group list { %s } }"
                  .formatted(name, declareAll(children));
          case MAP ->
              "group %s (MAP) { repeated group key_value { %s } }"
                  .formatted(name, declareAll(children));
        };
  }

  static String declareAll(List<RandomField> shapes) {
    return IntStream.range(0, shapes.size())
        .mapToObj(i -> shapes.get(i).declare("f" + i))
        .collect(Collectors.joining(" "));
  }

  /** A struct is read as a list of its fields, and a list or map as a list of such entries. */
  Scalar.Value value(Random random, double nulls) {
    if (optional && random.nextDouble() < nulls) {
      return new Scalar.Value(null, null);
    } else if (kind == Nesting.LEAF) {
      return scalar.of(spread == 0 ? random.nextLong() : random.nextInt(spread) - spread / 2);
    } else if (kind == Nesting.STRUCT) {
      return valuesOf(children, random, nulls);
    }
    int length = random.nextInt(400) == 0 ? 40 : random.nextInt(4);
    Scalar.Value entries =
        together(Stream.generate(() -> valuesOf(children, random, nulls)).limit(length).toList());
    return new Scalar.Value(List.of(entries.stored()), entries.read());
  }

  static Scalar.Value valuesOf(List<RandomField> shapes, Random random, double nulls) {
    return together(shapes.stream().map(shape -> shape.value(random, nulls)).toList());
  }

  /** Returns the columns that a row's values become once structs are flattened. */
  static List<Object> flatten(List<RandomField> shapes, List<?> values) {
    List<Object> columns = new ArrayList<>();
    for (int i = 0; i < shapes.size(); i++) {
      Object value = values == null ? null : values.get(i);
      if (shapes.get(i).kind == Nesting.STRUCT) {
        columns.addAll(flatten(shapes.get(i).children, (List<?>) value));
      } else {
        columns.add(value);
      }
    }
    return columns;
  }

  private static Scalar.Value together(List<Scalar.Value> values) {
    return new Scalar.Value(
        values.stream().map(Scalar.Value::stored).toList(),
        values.stream().map(Scalar.Value::read).toList());
  }
}
