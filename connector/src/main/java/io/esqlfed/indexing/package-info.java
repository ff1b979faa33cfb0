/** Builds and updates the index of a dataset's text files. */
@NullMarked
package io.esqlfed.indexing;

import org.jspecify.annotations.NullMarked;
