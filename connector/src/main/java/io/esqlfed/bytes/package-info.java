/** Tests and searches bytes of text, one or eight at a time. */
@NullMarked
package io.esqlfed.bytes;

import org.jspecify.annotations.NullMarked;
