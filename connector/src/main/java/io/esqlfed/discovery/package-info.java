/** Finds and orders the files that a resource names, applying exclusions and writers' logs. */
@NullMarked
package io.esqlfed.discovery;

import org.jspecify.annotations.NullMarked;
