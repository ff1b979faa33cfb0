/** Lists, reads and writes local files through NIO. */
@NullMarked
package io.esqlfed.storage.local;

import org.jspecify.annotations.NullMarked;
