/** Stores named definitions as files. Both SQL and the HTTP API translate to this package. */
@NullMarked
package io.esqlfed.catalog.store;

import org.jspecify.annotations.NullMarked;
