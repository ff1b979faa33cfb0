package io.esqlfed.format.infer;

import io.esqlfed.format.text.Cell;
import io.esqlfed.schema.Finding;
import io.esqlfed.schema.NameMatching;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what the values in one place show: a column, an array's elements or a struct's field. */
public final class Tally {
  private final Readings readings;
  private final NameMatching names;
  private @Nullable ScalarTally scalars;
  private @Nullable Tally elements;
  private boolean hasFilledArray;
  private @Nullable FieldTallies fields;

  public Tally(Readings readings, NameMatching names) {
    this.readings = readings;
    this.names = names;
  }

  /** Whether the scalars are text for sure, so that no more need be added. */
  public boolean isSettled() {
    return scalars != null && scalars.isSettled();
  }

  /** Adds a scalar or a null. */
  public void add(byte[] bytes, long cell) {
    if (isSettled() || Cell.isNull(cell)) {
      return;
    }
    boolean exact = Cell.kind(cell) == Cell.JSON_STRING;
    if (exact || !readings.nullWords().matchOrBlank(bytes, cell)) {
      scalars().add(bytes, exact ? cell : Cell.trim(bytes, cell));
    }
  }

  /** Whether there are scalars, and they are numbers, dates or booleans, or look like them. */
  public boolean isTyped() {
    return scalars != null && scalars.isTyped();
  }

  /** Whether a CSV cell that is not null is of the same kind as the scalars so far, if any. */
  public boolean fits(byte[] bytes, long cell) {
    return (scalars == null ? new ScalarTally(readings) : scalars)
        .fits(bytes, Cell.trim(bytes, cell));
  }

  /** Adds a value that can only be kept as its text. */
  public void addText() {
    scalars().settleAsText();
  }

  /** Adds an array, and returns the tally for its elements. */
  public Tally addArray(boolean isFilled) {
    hasFilledArray |= isFilled;
    if (elements == null) {
      elements = new Tally(readings, names);
    }
    return elements;
  }

  /** Adds an object, and returns the tallies for its fields. */
  public FieldTallies addObject() {
    if (fields == null) {
      fields = new FieldTallies(readings, names);
    }
    fields.startObject();
    return fields;
  }

  public Finding finding() {
    return toFinding(evidence -> evidence);
  }

  /** The finding for a column of a CSV file, whose other columns have a say in it. */
  public Finding finding(FileNumbers file) {
    return toFinding(evidence -> evidence.inFile(file));
  }

  /** The evidence of its scalars and of its arrays' elements. */
  Stream<Evidence> evidence() {
    return Stream.concat(
        Stream.ofNullable(scalars).map(ScalarTally::evidence),
        Stream.ofNullable(elements).flatMap(Tally::evidence));
  }

  private ScalarTally scalars() {
    if (scalars == null) {
      scalars = new ScalarTally(readings);
    }
    return scalars;
  }

  private TextFinding toFinding(UnaryOperator<Evidence> inContext) {
    return new TextFinding(
        scalars == null
            ? Map.of()
            : Map.of(readings.delimiter(), inContext.apply(scalars.evidence())),
        elements == null ? null : elements.toFinding(inContext),
        hasFilledArray,
        fields == null ? null : fields.columns(),
        names);
  }
}
