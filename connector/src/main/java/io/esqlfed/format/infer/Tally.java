package io.esqlfed.format.infer;

import io.esqlfed.ColumnPath;
import io.esqlfed.format.text.Cell;
import io.esqlfed.schema.InferredType;
import io.esqlfed.schema.NameMatching;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers type evidence for a column, an array's elements or a struct's field in one file. */
public final class Tally {
  private final CandidateTypes candidates;
  private final NameMatching names;
  private @Nullable ScalarTally scalars;
  private @Nullable Tally elements;
  private boolean hasFilledArray;
  private @Nullable FieldTallies fields;
  private @Nullable Tally mapValues;

  public Tally(CandidateTypes candidates, NameMatching names) {
    this.candidates = candidates;
    this.names = names;
  }

  /** Returns whether the scalars are certainly text, so that no more need be added. */
  public boolean isSettled() {
    return scalars != null && scalars.isSettled();
  }

  /** Adds a scalar or a null. */
  public void add(byte[] bytes, long cell) {
    if (isSettled() || Cell.isNull(cell)) {
      return;
    }
    boolean exact = Cell.kind(cell) == Cell.JSON_STRING;
    if (exact || !candidates.nullWords.matchOrBlank(bytes, cell)) {
      scalars().add(bytes, exact ? cell : Cell.trim(bytes, cell));
    }
  }

  /** Returns whether there are scalars that are, or look like, numbers, dates or booleans. */
  public boolean isTyped() {
    return scalars != null && scalars.isTyped();
  }

  /** Returns whether a non-null CSV cell is like any scalars so far, without adding it. */
  public boolean fits(byte[] bytes, long cell) {
    return (scalars == null ? new ScalarTally(candidates) : scalars)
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
      elements = new Tally(candidates, names);
    }
    return elements;
  }

  /** Adds an object, and returns the tallies for its fields. */
  public FieldTallies addObject() {
    if (fields == null) {
      fields = new FieldTallies(candidates, names);
    }
    fields.startObject();
    return fields;
  }

  /** Adds an object that is read as a map, and returns the tally for its values. */
  public Tally addMap() {
    if (mapValues == null) {
      mapValues = new Tally(candidates, names);
    }
    return mapValues;
  }

  public InferredType inferredType() {
    return toInferredType(evidence -> evidence);
  }

  /** Returns the type of a CSV column, which also depends on the file's other columns. */
  public InferredType inferredType(FileNumbers file) {
    return toInferredType(evidence -> evidence.inFile(file));
  }

  /** Returns the evidence for the scalars and for the elements of any arrays. */
  Stream<TypeEvidence> evidence() {
    return Stream.concat(
        Stream.ofNullable(scalars).map(ScalarTally::evidence),
        Stream.ofNullable(elements).flatMap(Tally::evidence));
  }

  private ScalarTally scalars() {
    if (scalars == null) {
      scalars = new ScalarTally(candidates);
    }
    return scalars;
  }

  private InferredTextType toInferredType(UnaryOperator<TypeEvidence> inContext) {
    return new InferredTextType(
        scalars == null
            ? Map.of()
            : Map.of(candidates.delimiter, inContext.apply(scalars.evidence())),
        elements == null ? null : elements.toInferredType(inContext),
        hasFilledArray,
        fields == null ? null : fields.columns(path -> ColumnPath.of(path.last())),
        mapValues == null ? null : mapValues.toInferredType(inContext),
        names);
  }
}
