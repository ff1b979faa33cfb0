package io.esqlfed.format.parquet.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.format.BytesInMemory;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.storage.local.LocalStorage;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class CheckedTableTest {
  private static final List<TableColumn> COLUMNS =
      List.of(
          new TableColumn("a", DataTypes.LongType, Arrays.asList(1L, null, -3L)),
          new TableColumn("b", DataTypes.LongType, Arrays.asList(4L, 5L, null)),
          new TableColumn("x", DataTypes.DoubleType, Arrays.asList(-0.0, Double.NaN, null)),
          new TableColumn("s", DataTypes.StringType, Arrays.asList("", null, "é")));

  private static List<Object> read(byte[] content) {
    var table = new CheckedTable(BytesInMemory.of("t.parquet", content), LocalStorage.INSTANCE);
    return List.of(
        table.header(),
        table.read(
            COLUMNS.stream().collect(Collectors.toMap(TableColumn::name, TableColumn::type))));
  }

  @Test
  void noChangeOfOneByteGivesOtherValues() {
    byte[] content = CheckedTableWriter.write("the header", COLUMNS);
    List<Object> expected =
        List.of(
            "the header",
            COLUMNS.stream().collect(Collectors.toMap(TableColumn::name, TableColumn::values)));
    assertThat(read(content)).isEqualTo(expected);
    var random = new Random(1);
    int noticed = 0;
    for (int at = 0; at < content.length; at++) {
      byte[] damaged = content.clone();
      damaged[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
      try {
        assertThat(read(damaged)).as("with byte %d changed", at).isEqualTo(expected);
      } catch (DamagedFileException e) {
        noticed++;
      }
    }
    assertThat(noticed).isGreaterThan(content.length / 3);
  }
}
