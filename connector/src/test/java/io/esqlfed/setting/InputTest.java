package io.esqlfed.setting;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class InputTest {
  @Property(seed = "1", tries = 200)
  void sizesArePowersOf1024(
      @ForAll @LongRange(min = 1, max = 1L << 32) long count,
      @ForAll @IntRange(max = 3) int power) {
    String size = count + List.of("b", "KB", "mb", "Gb").get(power);

    assertThat(
            DatasetDefinition.of(Map.of("resource", "d", "target_split_size", size))
                .get(Settings.TARGET_SPLIT_SIZE))
        .isEqualTo(count * BigInteger.valueOf(1024).pow(power).longValueExact());
  }

  @Property(seed = "2", tries = 200)
  void anyTextIsTakenOrRefusedByKey(@ForAll String text) {
    for (Setting<?> setting : Settings.ALL) {
      try {
        DatasetDefinition definition =
            DatasetDefinition.of(Map.of("resource", "d", setting.key(), text));
        assertThat(DatasetDefinition.parse(definition.toJson())).isEqualTo(definition);
      } catch (SettingException e) {
        assertThat(e.keys()).contains(setting.key());
      }
    }
  }
}
