/** Describes the named keys of the HTTP API, and what each may do. */
@NullMarked
package io.esqlfed.catalog.access;

import org.jspecify.annotations.NullMarked;
