package io.esqlfed.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LocationTest {
  @Test
  void pathsAreInTheOrderOfTheirCodePoints() {
    List<String> ascending =
        List.of("a", "a/b", "aé", "a中", "a\uff21", "a\uff21😀", "a😀", "a😀b", "b");
    for (int i = 0; i < ascending.size(); i++) {
      for (int j = 0; j < ascending.size(); j++) {
        assertThat(Integer.signum(Location.ORDER.compare(ascending.get(i), ascending.get(j))))
            .isEqualTo(Integer.compare(i, j));
      }
    }
  }
}
