/** Holds what CSV and NDJSON share: the text buffer, the cells in it, and their decoders. */
@NullMarked
package io.esqlfed.format.text;

import org.jspecify.annotations.NullMarked;
