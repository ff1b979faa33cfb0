package io.esqlfed.read.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.format.vector.Vector;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.sql.types.DataTypes;

class LongIdsTest {
  private static final long[] CENTERS = {0, -7, 1L << 40, Long.MAX_VALUE, Long.MIN_VALUE};

  /** Each batch has a range of its own, so later values fall inside and outside the first one. */
  @Property(tries = 200, seed = "5")
  void valuesAreNumberedInOrderOfAppearance(@ForAll Random random) {
    var ids = new LongIds(1 << 18);
    Map<Long, Integer> expected = new HashMap<>();
    long center = CENTERS[random.nextInt(CENTERS.length)];
    for (int batch = 0; batch < 6; batch++) {
      if (random.nextInt(5) == 0) {
        ids.clear();
        expected.clear();
      }
      int rows = 1 + random.nextInt(3000);
      long spread = 1L << random.nextInt(24);
      int nullsInFour = random.nextInt(5);
      Vector keys = Vector.of(DataTypes.LongType);
      keys.reserve(rows);
      int[] wanted = new int[rows];
      for (int row = 0; row < rows; row++) {
        Long key =
            random.nextInt(4) < nullsInFour ? null : center + random.nextLong(-spread, spread);
        keys.put(row, key);
        wanted[row] = expected.computeIfAbsent(key, unused -> expected.size());
      }
      int[] found = new int[rows];

      ids.assign(keys, rows, found);

      assertThat(found).isEqualTo(wanted);
    }
  }
}
