/** Reads JSON rows: one per line, concatenated, pretty-printed, or in an array. */
@NullMarked
package io.esqlfed.format.ndjson;

import org.jspecify.annotations.NullMarked;
