package io.esqlfed.storage.s3;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Says how a named data source reaches S3. A null field keeps the cluster's setting.
 *
 * @param pathStyle is whether the bucket goes in the path rather than the host name
 */
public record S3Access(
    @Nullable String endpoint,
    @Nullable Boolean pathStyle,
    @Nullable String region,
    S3Credentials credentials)
    implements Serializable {}
