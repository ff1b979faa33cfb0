package io.esqlfed.dataset;

/** Selects how the schemas of several files are merged. */
public enum SchemaResolution {
  UNION_BY_NAME,
  FIRST_FILE_WINS,
  STRICT
}
