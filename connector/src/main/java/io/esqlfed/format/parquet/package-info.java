/** Reads Parquet files by binding fields to columns and skipping what a filter rules out. */
@NullMarked
package io.esqlfed.format.parquet;

import org.jspecify.annotations.NullMarked;
