/** Parses the bytes of one value as a column's type, for both inference and reading. */
@NullMarked
package io.esqlfed.format.value;

import org.jspecify.annotations.NullMarked;
