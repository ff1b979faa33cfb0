/** Holds what every step of a query shares, such as errors, warnings and column paths. */
@NullMarked
package io.esqlfed;

import org.jspecify.annotations.NullMarked;
