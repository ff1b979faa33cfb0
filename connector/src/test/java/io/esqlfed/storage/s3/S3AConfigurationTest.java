package io.esqlfed.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.storage.Location;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks only the resulting settings, and creates no client. */
class S3AConfigurationTest {
  @ParameterizedTest
  @CsvSource({
    "'', ''",
    "s3.amazonaws.com, ''",
    "https://s3.amazonaws.com/, ''",
    "store.test:9000, store.test:9000"
  })
  void aRegionLeavesTheHostToTheSdkUnlessTheClusterHasItsOwn(String preset, String endpoint) {
    var conf = new Configuration(false);
    conf.set("fs.s3a.endpoint", preset);

    new S3AConfiguration(conf, Location.parse("s3://b/"))
        .setEndpoint(new S3Access(null, null, "il-central-1", S3Credentials.Ambient.CLUSTER));

    assertThat(conf.get("fs.s3a.endpoint")).isEqualTo(endpoint);
    assertThat(conf.get("fs.s3a.bucket.b.endpoint", endpoint)).isEqualTo(endpoint);
    assertThat(conf.get("fs.s3a.bucket.b.endpoint.region")).isEqualTo("il-central-1");
  }
}
