/**
 * Decides which files each batch of a stream delivers, and keeps the log of them and the versions
 * of a schema.
 */
@NullMarked
package io.esqlfed.stream;

import org.jspecify.annotations.NullMarked;
