/** Writes and reads the Parquet files in which an index is stored. */
@NullMarked
package io.esqlfed.format.parquet.table;

import org.jspecify.annotations.NullMarked;
