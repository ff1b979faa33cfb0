/** Which files a resource names: patterns, exclusions, writers' logs, listing and file order. */
@NullMarked
package io.esqlfed.discovery;

import org.jspecify.annotations.NullMarked;
