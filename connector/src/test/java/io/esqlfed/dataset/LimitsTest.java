package io.esqlfed.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.FileFormat;
import io.esqlfed.read.Scans;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.local.LocalStorage;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  private static Limits limits(String name, String value) {
    return Limits.from(
        key -> Optional.of(value).filter(unused -> key.equals("spark.esqlfed." + name)));
  }

  @Test
  void readsEachFromItsSparkSetting() {
    assertThat(limits("max_discovered_files", "7").maxDiscoveredFiles()).isEqualTo(7);
    assertThat(limits("max_listed_objects", "7").maxListedObjects()).isEqualTo(7);
    assertThat(limits("max_record_size", "2kb").maxRecordSize()).isEqualTo(2048);
    assertThat(limits("max_nesting_depth", "7").maxNestingDepth()).isEqualTo(7);
    assertThat(limits("max_concurrent_requests", "7").maxConcurrentRequests()).isEqualTo(7);
    assertThat(limits("cache_size", "0").cacheSize()).isZero();
    assertThat(limits("listing_ttl", "90s").listingTtl()).hasSeconds(90);
    assertThat(limits("listing_ttl", "1H").listingTtl()).hasMinutes(60);
  }

  @ParameterizedTest
  @CsvSource({
    "max_discovered_files, 0",
    "max_record_size, 2gb",
    "listing_ttl, 15",
    "cache_size, lots"
  })
  void aRefusalNamesTheSparkSetting(String name, String value) {
    assertThatThrownBy(() -> limits(name, value))
        .hasMessageContainingAll("spark.esqlfed." + name, value);
  }

  @Test
  void theDatasetsFieldLimitOutranksTheSessionsWhichIsForNdjsonOnly() {
    Limits limits = limits("schema_max_fields", "50");
    DatasetDefinition plain = DatasetDefinition.of(Map.of("resource", "d"));

    assertThat(maxFields(limits, plain, Format.NDJSON)).isEqualTo(50);
    assertThat(maxFields(limits, plain, Format.CSV)).isEqualTo(100_000);
    assertThat(
            maxFields(
                limits, plain.changed(Map.of("schema_max_fields", "9"), Set.of()), Format.NDJSON))
        .isEqualTo(9);
  }

  private static int maxFields(Limits limits, DatasetDefinition definition, Format format) {
    return FileFormat.of(format, Scans.context(definition, LocalStorage.INSTANCE, limits))
        .maxFields();
  }
}
