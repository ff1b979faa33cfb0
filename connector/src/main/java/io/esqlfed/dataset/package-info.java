/** Defines a dataset, its settings, and the limits on a query. */
@NullMarked
package io.esqlfed.dataset;

import org.jspecify.annotations.NullMarked;
