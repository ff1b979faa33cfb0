/** Decodes Parquet's encodings into vectors, a run of values at a time. */
@NullMarked
package io.esqlfed.format.parquet.encoding;

import org.jspecify.annotations.NullMarked;
