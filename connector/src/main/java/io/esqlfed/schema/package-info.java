/** Defines columns, type widening and declared mappings, and merges the schemas of files. */
@NullMarked
package io.esqlfed.schema;

import org.jspecify.annotations.NullMarked;
