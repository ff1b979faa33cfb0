/** Formats results and failures as text. */
@NullMarked
package io.esqlfed.console.output;

import org.jspecify.annotations.NullMarked;
