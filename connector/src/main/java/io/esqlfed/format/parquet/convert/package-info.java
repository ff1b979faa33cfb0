/** Converts values as a Parquet file stores them to values of the column's type. */
@NullMarked
package io.esqlfed.format.parquet.convert;

import org.jspecify.annotations.NullMarked;
