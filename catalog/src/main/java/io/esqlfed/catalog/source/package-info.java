/** Defines data sources: their settings, their secrets, and the credentials that they give. */
@NullMarked
package io.esqlfed.catalog.source;

import org.jspecify.annotations.NullMarked;
