/** Parses dates and times from text, by pattern, by built-in name or in common layouts. */
@NullMarked
package io.esqlfed.time;

import org.jspecify.annotations.NullMarked;
