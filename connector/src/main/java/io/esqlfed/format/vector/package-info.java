/** Holds the column vectors that every reader fills and Spark reads. */
@NullMarked
package io.esqlfed.format.vector;

import org.jspecify.annotations.NullMarked;
