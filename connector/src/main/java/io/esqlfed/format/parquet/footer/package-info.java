/** Reads a Parquet file's metadata, namely its schema, row groups, statistics and indexes. */
@NullMarked
package io.esqlfed.format.parquet.footer;

import org.jspecify.annotations.NullMarked;
