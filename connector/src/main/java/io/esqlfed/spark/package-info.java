/** Implements Spark's connector API: the provider, tables, scans, readers and metrics. */
@NullMarked
package io.esqlfed.spark;

import org.jspecify.annotations.NullMarked;
