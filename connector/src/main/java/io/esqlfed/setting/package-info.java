/** Declares and parses settings, and names the formats and codecs with their extensions. */
@NullMarked
package io.esqlfed.setting;

import org.jspecify.annotations.NullMarked;
