package io.esqlfed.storage.s3;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a named data source reaches S3. What it leaves null stays as the cluster has it.
 *
 * @param pathStyle whether the bucket goes in the path rather than the host name
 */
public record S3Access(
    @Nullable String endpoint,
    @Nullable Boolean pathStyle,
    @Nullable String region,
    S3Credentials credentials)
    implements Serializable {}
