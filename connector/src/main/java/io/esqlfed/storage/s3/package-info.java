/** Configures S3A, and holds and renews S3 credentials. */
@NullMarked
package io.esqlfed.storage.s3;

import org.jspecify.annotations.NullMarked;
