/** Holds the only code that touches Spark's non-public classes, which platforms may change. */
@NullMarked
package io.esqlfed.spark.internal;

import org.jspecify.annotations.NullMarked;
