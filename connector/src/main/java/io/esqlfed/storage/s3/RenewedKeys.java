package io.esqlfed.storage.s3;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.s3.S3Credentials.Keys;
import io.esqlfed.storage.s3.S3Credentials.Renewable;
import io.esqlfed.storage.s3.S3Credentials.TemporaryKeys;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Holds one principal's temporary keys, which stay in use until they are renewed or expire. */
public final class RenewedKeys {
  private static final Duration RENEWAL_MARGIN = Duration.ofMinutes(5);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(10);

  /** STS grants no session longer than twelve hours. */
  private static final Cache<String, RenewedKeys> BY_IDENTITY =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(12)).build();

  private final Renewable source;
  private final InstantSource clock;
  private @Nullable TemporaryKeys held;
  private Instant renewAt = Instant.MIN;

  RenewedKeys(Renewable source, InstantSource clock) {
    this.source = source;
    this.clock = clock;
  }

  public static RenewedKeys of(String identity, Renewable source) {
    return BY_IDENTITY.get(identity, unused -> new RenewedKeys(source, InstantSource.system()));
  }

  /** One caller renews keys that are still valid, and the others do not wait for it. */
  public Keys current() throws IOException {
    TemporaryKeys valid;
    synchronized (this) {
      Instant now = clock.instant();
      valid = held;
      if (valid == null || !now.isBefore(valid.expiry())) {
        return renew();
      } else if (now.isBefore(renewAt)) {
        return valid.keys();
      }
      renewAt = valid.expiry();
    }
    try {
      return renew();
    } catch (IOException | EsqlfedException e) {
      LoggerFactory.getLogger(RenewedKeys.class)
          .warn("Could not renew the keys that expire at {}: {}", valid.expiry(), e.getMessage());
      synchronized (this) {
        renewAt = clock.instant().plus(PAUSE_AFTER_FAILURE);
      }
      if (clock.instant().isBefore(valid.expiry())) {
        return valid.keys();
      }
      throw e;
    }
  }

  private Keys renew() throws IOException {
    TemporaryKeys fetched = source.fetch();
    Duration half = Duration.between(clock.instant(), fetched.expiry()).dividedBy(2);
    synchronized (this) {
      held = fetched;
      renewAt = fetched.expiry().minus(ObjectUtils.min(half, RENEWAL_MARGIN));
    }
    return fetched.keys();
  }
}
