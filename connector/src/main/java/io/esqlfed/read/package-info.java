/** Runs in a task: it reads splits, applies the filter and the error mode, and fills batches. */
@NullMarked
package io.esqlfed.read;

import org.jspecify.annotations.NullMarked;
