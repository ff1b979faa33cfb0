/** Plans on the driver: lists a dataset's files, resolves its schema, and splits each scan. */
@NullMarked
package io.esqlfed.plan;

import org.jspecify.annotations.NullMarked;
