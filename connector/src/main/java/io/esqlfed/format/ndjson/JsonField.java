package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;
import org.jspecify.annotations.Nullable;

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
    /** It is entered, and it makes the field, which is a parent column, not null. */
    STRUCT,
    /** It is entered, but is the value if it is empty, so that inference meets the name. */
    ENTERED_UNLESS_EMPTY,
    SKIPPED
  }

  final ColumnPath path;

  /** This is the base of the slot that receives its values. */
  final int base;

  final boolean isColumn;
  final ObjectUse objects;

  /** If true, the column has several names, and a null under one of them is no second value. */
  boolean hasOtherNames;

  /** This is the nearest parent column above the field, if there is one. */
  @Nullable JsonField parent;

  /** This is the number of the last record that had the field. */
  long seenIn;

  /** This is the number of the last record in which the field was an object. */
  long objectIn;

  /** If true, the next value in it must be reported as an unknown field. */
  boolean isUnreported;

  JsonField(ColumnPath path, int base, boolean isColumn, ObjectUse objects) {
    this.path = path;
    this.base = base;
    this.isColumn = isColumn;
    this.objects = objects;
  }
}
