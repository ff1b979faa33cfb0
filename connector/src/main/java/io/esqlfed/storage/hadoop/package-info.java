/** Lists, reads and writes files through any Hadoop file system. */
@NullMarked
package io.esqlfed.storage.hadoop;

import org.jspecify.annotations.NullMarked;
