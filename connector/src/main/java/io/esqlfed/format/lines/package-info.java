/** Reads plain text, with a row for each line. */
@NullMarked
package io.esqlfed.format.lines;

import org.jspecify.annotations.NullMarked;
