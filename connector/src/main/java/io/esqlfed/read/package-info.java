/** Runs in a task, where it reads splits, applies the filter and error mode, and fills batches. */
@NullMarked
package io.esqlfed.read;

import org.jspecify.annotations.NullMarked;
