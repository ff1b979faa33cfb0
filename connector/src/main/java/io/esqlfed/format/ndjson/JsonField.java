package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;

/** What becomes of the values under one dotted name. All spellings of a column share one. */
final class JsonField {
  /** What an object under the name is. */
  enum ObjectUse {
    /** Its members are fields of their own. */
    ENTERED,
    /** It is the field's value. */
    TAKEN,
    /** Both, because columns are declared for it and for something in it. */
    TAKEN_AND_ENTERED,
    SKIPPED
  }

  final ColumnPath path;

  /** The base of the slot that takes its values. */
  final int base;

  final boolean isColumn;
  final ObjectUse objects;

  /** Whether an empty object is kept as its value, where objects are otherwise entered. */
  final boolean takesEmptyObject;

  /** The last record that had it. */
  long seenIn;

  /** Whether a value in it is still to be reported as an unknown field. */
  boolean isUnreported;

  JsonField(
      ColumnPath path, int base, boolean isColumn, ObjectUse objects, boolean takesEmptyObject) {
    this.path = path;
    this.base = base;
    this.isColumn = isColumn;
    this.objects = objects;
    this.takesEmptyObject = takesEmptyObject;
  }
}
