/** Reads CSV and TSV: detects dialects and headers, frames records and finds split boundaries. */
@NullMarked
package io.esqlfed.format.csv;

import org.jspecify.annotations.NullMarked;
