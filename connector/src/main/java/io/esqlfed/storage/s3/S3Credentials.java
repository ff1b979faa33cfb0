package io.esqlfed.storage.s3;

import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Identifies a data source to S3. No {@code toString} here shows a secret. */
public sealed interface S3Credentials extends Serializable {
  /** These credentials need no settings. */
  enum Ambient implements S3Credentials {
    CLUSTER,
    ANONYMOUS,
    /** This is the role of the instance or container. */
    MANAGED_IDENTITY
  }

  record Keys(String accessKey, String secretKey, @Nullable String sessionToken)
      implements S3Credentials {
    @Override
    public String toString() {
      return "Keys[redacted]";
    }
  }

  /** Each JVM that needs these keys fetches them, and fetches them again before they expire. */
  non-sealed interface Renewable extends S3Credentials {
    /** Returns text that is equal only when the keys would belong to the same principal. */
    String identity();

    TemporaryKeys fetch() throws IOException;
  }

  record TemporaryKeys(Keys keys, Instant expiry) {}
}
