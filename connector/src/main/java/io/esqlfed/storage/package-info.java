/** Defines locations, listings and ranged reads, for local disks and Hadoop file systems. */
@NullMarked
package io.esqlfed.storage;

import org.jspecify.annotations.NullMarked;
