package io.esqlfed.console.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class OutputTest {
  private static final StructType NAME_AND_COUNT =
      new StructType().add("name", DataTypes.StringType).add("n", DataTypes.LongType);

  private static String print(Output output, StructType schema, Row... rows) throws IOException {
    var out = new StringWriter();
    new Printer(output, out).print(schema, List.of(rows));
    return out.toString();
  }

  @Test
  void aTableAlignsTextLeftAndNumbersRight() throws IOException {
    assertThat(
            print(
                Output.TABLE,
                NAME_AND_COUNT,
                RowFactory.create("東京都", 5L),
                RowFactory.create("é", 12345L),
                RowFactory.create(null, null)))
        .isEqualTo(
            """
            name        n
            ------  -----
            東京都      5
            é       12345
            NULL     NULL
            """);
  }

  @Test
  void aTableEscapesTerminalControlCharacters() throws IOException {
    assertThat(print(Output.TABLE, NAME_AND_COUNT, RowFactory.create("a\tb\n\u001b[2J", 1L)))
        .endsWith("\na\\tb\\n\\x1b[2J  1\n");
  }

  @Test
  void aTableTruncatesNoValueThatComesAfterItsColumnsWereMeasured() throws IOException {
    Row[] rows = new Row[1500];
    Arrays.fill(rows, RowFactory.create("a", 1L));
    rows[1499] = RowFactory.create("a much longer name", 2L);

    assertThat(print(Output.TABLE, NAME_AND_COUNT, rows))
        .hasLineCount(1502)
        .endsWith("a much longer name  2\n");
  }

  @Test
  void csvKeepsNullApartFromEmptyText() throws IOException {
    assertThat(
            print(
                Output.CSV,
                NAME_AND_COUNT,
                RowFactory.create("", null),
                RowFactory.create("a,\"b\"\r\n", Long.MAX_VALUE)))
        .isEqualTo("name,n\n\"\",\n\"a,\"\"b\"\"\r\n\",9223372036854775807\n");
  }

  @Test
  void jsonKeepsEveryDigitAndEveryColumn() throws IOException {
    StructType schema =
        new StructType()
            .add("x", DataTypes.DoubleType)
            .add("x", DataTypes.DoubleType)
            .add("f", DataTypes.FloatType)
            .add("d", DataTypes.createDecimalType(30, 10))
            .add("t", DataTypes.TimestampType)
            .add("l", DataTypes.TimestampNTZType)
            .add("b", DataTypes.BinaryType)
            .add("none", DataTypes.BooleanType);
    Row row =
        RowFactory.create(
            12345678.5,
            Double.NaN,
            0.1f,
            new BigDecimal("0.0000000010"),
            Instant.parse("2026-03-01T10:00:00.000001Z"),
            LocalDateTime.of(2026, 3, 1, 10, 0),
            new byte[] {1, 2},
            null);

    assertThat(print(Output.JSON, schema, row))
        .isEqualTo(
            """
            {"x":12345678.5,"x_2":"NaN","f":0.1,"d":0.0000000010,"t":"2026-03-01T10:00:00.000001Z",\
            "l":"2026-03-01T10:00:00","b":"AQI=","none":null}
            """);
  }
}
