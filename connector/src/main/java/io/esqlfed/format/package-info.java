/** Defines the contract that every file format implements, and the errors for bad data. */
@NullMarked
package io.esqlfed.format;

import org.jspecify.annotations.NullMarked;
