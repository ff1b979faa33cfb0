package io.esqlfed.indexing;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.format.parquet.table.SplitBlockFilters;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistinctHashesTest {
  @ParameterizedTest
  @CsvSource({"1, 1000", "3000, 3000", "10, 2500000", "2500000, 2500000"})
  void aFilterHoldsEveryValueAndFewOthersInTwoBytesEach(int distinct, int values) {
    var hashes = new DistinctHashes();
    LongStream.range(0, values).forEach(i -> hashes.add(SplitBlockFilters.hash(i % distinct)));

    byte[] filter = hashes.toFilter();

    var random = new Random(1);
    assertThat(random.longs(200, 0, distinct)).allMatch(value -> holds(filter, value));
    assertThat(random.longs(300, -1000000, 0).filter(value -> holds(filter, value)).count())
        .isLessThan(5);
    assertThat(filter.length).isLessThanOrEqualTo(2 * distinct + 32);
  }

  private static boolean holds(byte[] filter, long value) {
    return SplitBlockFilters.mayHoldAny(filter, List.of(SplitBlockFilters.hash(value)));
  }
}
