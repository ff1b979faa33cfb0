package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;

/** Says how values under one dotted name are stored. All keys of a column share one. */
final class JsonField {
  /** Says how an object under the name is handled. */
  enum ObjectUse {
    /** Its members are fields of their own. */
    ENTERED,
    /** It is the field's value. */
    TAKEN,
    /** It is both, because there are columns for it and for something inside it. */
    TAKEN_AND_ENTERED,
    SKIPPED
  }

  final ColumnPath path;

  /** This is the base of the slot that receives its values. */
  final int base;

  final boolean isColumn;
  final ObjectUse objects;

  /** If true, an empty object is kept as the value, although other objects are entered. */
  final boolean takesEmptyObject;

  /** This is the number of the last record that had the field. */
  long seenIn;

  /** If true, the next value in it must be reported as an unknown field. */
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
