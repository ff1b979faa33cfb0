package io.esqlfed.format;

/** Tells a source what becomes of a malformed record. */
public enum MalformedAction {
  DROP,
  /** The record is a row of the batch, and has no fields. */
  KEEP_AS_NULLS,
  /** The record is a row of the batch, with any fields that can be made out. */
  KEEP_FIELDS
}
