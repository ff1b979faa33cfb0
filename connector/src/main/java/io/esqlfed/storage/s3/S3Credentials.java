package io.esqlfed.storage.s3;

import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Who a data source is to S3. No {@code toString} here shows a secret. */
public sealed interface S3Credentials extends Serializable {
  /** Credentials that need no settings. */
  enum Ambient implements S3Credentials {
    /** Whatever the cluster is configured with. */
    CLUSTER,
    ANONYMOUS,
    /** The role of the instance or container. */
    MANAGED_IDENTITY
  }

  /** Fixed keys. */
  record Keys(String accessKey, String secretKey, @Nullable String sessionToken)
      implements S3Credentials {
    @Override
    public String toString() {
      return "Keys[redacted]";
    }
  }

  /** Keys that are fetched by each JVM that needs them, and again before they expire. */
  non-sealed interface Renewable extends S3Credentials {
    /** Equal only where the keys would be the same principal's. */
    String identity();

    TemporaryKeys fetch() throws IOException;
  }

  /** What a {@link Renewable} gives. */
  record TemporaryKeys(Keys keys, Instant expiry) {}
}
