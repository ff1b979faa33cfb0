/** Stores the index of a dataset's text files, and applies it to inference and to scans. */
@NullMarked
package io.esqlfed.index;

import org.jspecify.annotations.NullMarked;
