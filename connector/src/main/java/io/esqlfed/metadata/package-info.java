/** Finds and caches what planning needs to know of each file. */
@NullMarked
package io.esqlfed.metadata;

import org.jspecify.annotations.NullMarked;
