/** Implements the {@code esqlfed} command. */
@NullMarked
package io.esqlfed.console;

import org.jspecify.annotations.NullMarked;
