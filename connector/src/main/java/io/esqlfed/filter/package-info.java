/** Defines predicates, and tests whether they may match a value or a range of values. */
@NullMarked
package io.esqlfed.filter;

import org.jspecify.annotations.NullMarked;
