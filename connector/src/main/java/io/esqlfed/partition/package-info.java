/** Derives columns from folder names, by Hive keys, templates and {@code partition_spec}. */
@NullMarked
package io.esqlfed.partition;

import org.jspecify.annotations.NullMarked;
