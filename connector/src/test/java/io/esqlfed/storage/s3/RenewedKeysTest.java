package io.esqlfed.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.s3.S3Credentials.Keys;
import io.esqlfed.storage.s3.S3Credentials.TemporaryKeys;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RenewedKeysTest {
  private Instant now = Instant.EPOCH;
  private boolean isDown;
  private int fetches;
  private final RenewedKeys keys = new RenewedKeys(new HourlyKeys(), () -> now);

  @Test
  void validKeysAreKeptUntilNewOnesArrive() throws IOException {
    assertThat(keyAt(0)).isEqualTo("1");
    assertThat(keyAt(3000)).isEqualTo("1");

    isDown = true;
    assertThat(keyAt(3400)).isEqualTo("1");
    assertThat(keyAt(3401)).isEqualTo("1");
    assertThat(fetches).as("no new attempt right after a failure").isEqualTo(2);

    isDown = false;
    assertThat(keyAt(3500)).isEqualTo("3");
  }

  @Test
  void expiredKeysAreNotUsed() throws IOException {
    keyAt(0);
    isDown = true;

    assertThatThrownBy(() -> keyAt(3600)).hasMessage("STS is down");
  }

  private String keyAt(long second) throws IOException {
    now = Instant.ofEpochSecond(second);
    return keys.current().accessKey();
  }

  @SuppressWarnings("serial")
  private final class HourlyKeys implements S3Credentials.Renewable {
    @Override
    public String identity() {
      return "hourly";
    }

    @Override
    public TemporaryKeys fetch() {
      fetches++;
      if (isDown) {
        throw new EsqlfedException("STS is down");
      }
      return new TemporaryKeys(new Keys("" + fetches, "secret", "token"), now.plusSeconds(3600));
    }
  }
}
