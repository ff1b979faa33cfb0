package io.esqlfed.format.csv;

import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Says whether a record holds values or names, judging by the types of the rows below it. */
enum RecordKind {
  /** The record's cells fit every typed column. */
  VALUES,
  /** The cells fit no typed column, or are numbers that are commonly used as names. */
  NAMES,
  /** No column has a type, or the columns disagree. */
  UNCLEAR;

  private static final Predicate<String> STARTS_LIKE_NUMBER =
      Pattern.compile("^[-+.,\\d]").asPredicate();

  private static final Pattern UNIT_OR_RULER = Pattern.compile("\\[.+]|\\(.+\\)|[-=]{3,}");

  private static final int FIRST_YEAR = 1800;
  private static final int LAST_YEAR = 2200;

  /** This many numbers in order are no accident. */
  private static final int LONG_SEQUENCE = 3;

  /** Returns whether the record holds values. No row is parsed if no cell could be a value. */
  static boolean holdsValues(HeadRecords records, int index) {
    HeadRecord record = records.get(index);
    if (record == null) {
      return false;
    }
    boolean mayHoldValues =
        records.texts(record).stream()
                .anyMatch(STARTS_LIKE_NUMBER.or(HeadColumns.NULL_MARKERS::contains))
            || new HeadColumns(records, List.of()).fitting(record) > 0;
    return mayHoldValues && of(records, record, records.from(index + 1)) == VALUES;
  }

  /**
   * Returns whether the record holds units, descriptions or a ruler. A data row may have one word,
   * such as "unknown", in every typed column, so that alone is not enough.
   */
  static boolean holdsUnits(HeadRecords records, int index) {
    HeadRecord record = records.get(index);
    if (record == null
        || record.fault() != null
        || record.fields() < 2
        || records.get(index + 2) == null
        || new HeadColumns(records, List.of()).fitting(record) > 0) {
      return false;
    }
    var columns = new HeadColumns(records, records.from(index + 1));
    List<String> words = columns.mismatches(record);
    long filled = records.texts(record).stream().filter(text -> !text.isEmpty()).count();
    return !words.isEmpty()
        && columns.fitting(record) == 0
        && (Set.copyOf(words).size() > 1
            || words.size() == filled
            || UNIT_OR_RULER.matcher(words.get(0)).matches());
  }

  static RecordKind of(HeadRecords records, HeadRecord record, List<HeadRecord> rows) {
    var columns = new HeadColumns(records, rows);
    int fitting = columns.fitting(record);
    int mismatches = columns.mismatches(record).size();
    if (fitting == 0) {
      return mismatches > 0 ? NAMES : columns.lacksValue(record) ? VALUES : UNCLEAR;
    }
    List<String> below = rows.isEmpty() ? List.of() : records.texts(rows.get(0));
    if (areNumberedNames(records.texts(record), below)) {
      return NAMES;
    }
    return mismatches == 0 ? VALUES : UNCLEAR;
  }

  /** Returns whether the numeric cells are years in sequence, or the 0, 1, 2 of pandas. */
  private static boolean areNumberedNames(List<String> cells, List<String> below) {
    int[] fields =
        IntStream.range(0, cells.size())
            .filter(i -> STARTS_LIKE_NUMBER.test(cells.get(i)))
            .toArray();
    int[] numbers = integers(cells, fields);
    int[] next = integers(below, fields);
    if (numbers.length == 0) {
      return false;
    } else if (Arrays.equals(numbers, IntStream.range(0, numbers.length).toArray())) {
      boolean hasIndexColumn = cells.get(0).isEmpty() && numbers.length == cells.size() - 1;
      // A graph's edge list starts with 0,1 too, but continues with integers.
      boolean isPair = numbers.length == 2 && cells.size() == 2 && next.length == 0;
      return numbers.length >= LONG_SEQUENCE || hasIndexColumn || isPair;
    }
    return areYears(numbers) && !areYears(next) && isSequence(numbers);
  }

  /** Returns the numbers in those fields, or none unless all are short integers. */
  private static int[] integers(List<String> cells, int[] fields) {
    boolean areIntegers =
        IntStream.of(fields).allMatch(i -> i < cells.size() && cells.get(i).matches("\\d{1,9}"));
    return areIntegers
        ? IntStream.of(fields).map(i -> Integer.parseInt(cells.get(i))).toArray()
        : new int[0];
  }

  private static boolean areYears(int[] numbers) {
    return numbers.length > 0
        && IntStream.of(numbers).allMatch(n -> n >= FIRST_YEAR && n <= LAST_YEAR);
  }

  private static boolean isSequence(int[] numbers) {
    int[] steps =
        IntStream.range(1, numbers.length).map(i -> numbers[i] - numbers[i - 1]).toArray();
    return numbers.length >= LONG_SEQUENCE
        ? IntStream.of(steps).allMatch(step -> step * steps[0] > 0)
        : steps.length == 1 && Math.abs(steps[0]) == 1;
  }
}
