/** Unwraps the compressed streams for which no library has a complete reader. */
@NullMarked
package io.esqlfed.compression;

import org.jspecify.annotations.NullMarked;
