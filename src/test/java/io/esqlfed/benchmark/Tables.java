package io.esqlfed.benchmark;

import static io.esqlfed.benchmark.FieldType.BOOLEAN;
import static io.esqlfed.benchmark.FieldType.DATE;
import static io.esqlfed.benchmark.FieldType.DOUBLE;
import static io.esqlfed.benchmark.FieldType.INSTANT;
import static io.esqlfed.benchmark.FieldType.INT;
import static io.esqlfed.benchmark.FieldType.LOCAL_TIME;
import static io.esqlfed.benchmark.FieldType.LONG;
import static io.esqlfed.benchmark.FieldType.LONGS;
import static io.esqlfed.benchmark.FieldType.STRING;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Defines the benchmark's tables, at a fraction of their full number of rows. */
record Tables(double scale) {
  /**
   * The formulas take their random values from these macros. A value depends only on the seed, its
   * row and its stream, so every format and every part of a table holds the same data.
   */
  static final String MACROS =
      """
      CREATE MACRO draw(i, stream, n) AS
        CAST(hash(20260301 + i * 4096 + stream) % CAST(n AS UBIGINT) AS BIGINT);
      CREATE MACRO pick(i, stream, choices) AS choices[1 + draw(i, stream, len(choices))];
      CREATE MACRO sometimes(i, stream, percent, value) AS
        CASE WHEN draw(i, stream, 100) < percent THEN value END;
      """;

  private static final List<Field> ACCESS =
      List.of(
          new Field("id", LONG, "i"),
          new Field("received", INSTANT, "epoch_ms(1772323200000 + i * 40 + draw(i, 0, 40))"),
          new Field(
              "client_ip",
              STRING,
              "concat_ws('.', 10, draw(i, 1, 256), draw(i, 2, 256), draw(i, 3, 256))"),
          new Field("user_id", LONG, "1000 + draw(i, 4, 900000)"),
          new Field("method", STRING, "pick(i, 5, ['GET', 'GET', 'GET', 'POST', 'PUT', 'DELETE'])"),
          new Field("host", STRING, "'web-' || draw(i, 6, 24) || '.example.com'"),
          new Field(
              "path",
              STRING,
              "pick(i, 7, ['/api/v2/orders/', '/products/', '/static/img/', '/search?q='])"
                  + " || draw(i, 8, 200000)"),
          new Field(
              "status",
              LONG,
              "CASE WHEN draw(i, 9, 100) = 0 THEN 503"
                  + " ELSE pick(i, 10, [200, 200, 200, 200, 200, 204, 302, 304, 404, 504]) END"),
          new Field("bytes", LONG, "draw(i, 11, 1 << (8 + draw(i, 12, 13)))"),
          new Field("duration_ms", DOUBLE, "draw(i, 13, 250000) / 100"),
          new Field(
              "country",
              STRING,
              "pick(i, 14, ['US', 'US', 'DE', 'GB', 'FR', 'IN', 'BR', 'JP', 'CA', 'NL', 'AU'])"),
          new Field("cached", BOOLEAN, "draw(i, 15, 3) = 0"),
          new Field("trace", STRING, "printf('t%015x', draw(i, 16, 1::BIGINT << 60))"),
          new Field(
              "user_agent",
              STRING,
              """
              pick(i, 17, [
                'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)',
                'Mozilla/5.0 (Windows NT 10.0; rv:140.0) Gecko/20100101 Firefox/140.0',
                'curl/8.9.1', 'okhttp/4.12.0', 'python-requests/2.32.3'])"""));

  /** Returns a web server's log, which has 14 flat columns, half of them text, and no nulls. */
  Table access() {
    return new Table("access", scaled(2_000_000), ACCESS, "country", "bytes", "status = 503");
  }

  /**
   * Returns the log of a week as an application writes it, with 2 GB of JSON in the order of its
   * times.
   */
  Table logs() {
    List<Field> fields = new ArrayList<>(ACCESS);
    fields.removeIf(field -> List.of("received", "user_id").contains(field.flatName()));
    fields.addAll(
        List.of(
            new Field("received", INSTANT, "epoch_ms(1772323200000 + i * 120 + draw(i, 0, 5000))"),
            new Field("request_id", STRING, "md5(i::VARCHAR)"),
            new Field("user", "id", LONG, "1000 + draw(i, 4, 900000)"),
            new Field("user", "name", STRING, "'user-' || draw(i, 4, 900000)"),
            new Field("retries", LONG, "sometimes(i, 19, 1, 1 + draw(i, 20, 3))")));
    return new Table("logs", scaled(5_120_000), fields, "country", "bytes", "status = 503");
  }

  /** Returns the log with a free-text column that has line ends and quotes in every other row. */
  Table messages() {
    List<Field> fields = new ArrayList<>(ACCESS);
    fields.add(
        new Field(
            "message",
            STRING,
            """
            pick(i, 18, ['done', 'retried, then done',
              'upstream said "busy"' || chr(10) || '  at Pool.take' || chr(10) || '  at Proxy.send',
              'headers:' || chr(10) || 'accept: text/html,*/*' || chr(10) || 'etag: "a1"'])"""));
    return new Table("messages", scaled(1_000_000), fields, "country", "bytes", "status = 503");
  }

  /**
   * Returns sensor data in 32 mostly numeric columns, with nulls, non-ASCII text and quotes. Its
   * JSON has nested objects and a list, and leaves out the keys of nulls.
   */
  Table sensors() {
    List<Field> fields =
        new ArrayList<>(
            List.of(
                new Field("id", LONG, "i"),
                new Field("taken", LOCAL_TIME, "epoch_ms(1772323200000 + i * 1000)"),
                new Field("calibrated", DATE, "DATE '2024-01-01' + draw(i, 0, 700)::INT"),
                new Field(
                    "site",
                    STRING,
                    "pick(i, 1, ['Zürich', 'São Paulo', '東京', 'Kraków', 'Αθήνα', 'Oslo', 'Lima'])"),
                new Field("device", STRING, "'dev-' || draw(i, 2, 5000)"),
                new Field(
                    "note",
                    STRING,
                    "sometimes(i, 3, 30, pick(i, 4, ['drift, rechecked', 'marked \"noisy\"',"
                        + " 'über 40 °C, fan on', 'ok']))"),
                new Field("healthy", BOOLEAN, "sometimes(i, 5, 98, draw(i, 6, 20) > 0)"),
                new Field("temperature", DOUBLE, "(draw(i, 7, 10000) - 4000) / 100"),
                new Field("humidity", DOUBLE, "sometimes(i, 8, 95, draw(i, 9, 1000) / 10)"),
                new Field("gps", "lat", DOUBLE, "(draw(i, 10, 180000000) - 90000000) / 1e6"),
                new Field("gps", "lon", DOUBLE, "(draw(i, 11, 360000000) - 180000000) / 1e6"),
                new Field("gps", "altitude", LONG, "sometimes(i, 12, 80, draw(i, 13, 4000))"),
                new Field("power", "volts", DOUBLE, "(draw(i, 14, 2000) + 3000) / 1000"),
                // The quotient does not terminate, so it is written with all 17 digits.
                new Field("power", "amps", DOUBLE, "draw(i, 15, 100000) / 70001")));
    for (int n = 0; n < 10; n++) {
      String reading = "(draw(i, %d, 2000000) - 1000000) / 1000".formatted(100 + n);
      fields.add(new Field("channel", "c" + n, DOUBLE, nullInEveryThird(n, 200 + n, reading)));
    }
    for (int n = 0; n < 8; n++) {
      String count = "draw(i, %d, 1::BIGINT << %d)".formatted(300 + n, 4 + 5 * n);
      fields.add(new Field("count" + n, LONG, nullInEveryThird(n, 400 + n, count)));
    }
    fields.add(
        new Field(
            "codes",
            LONGS,
            "[draw(i, 16, 500), draw(i, 17, 500), draw(i, 18, 500)][1 : 1 + draw(i, 19, 3)]"));
    return new Table("sensors", scaled(500_000), fields, "site", "humidity", "temperature >= 59");
  }

  /**
   * Returns a shop's events, in structs up to three deep. Two can be null, and one is in a list.
   */
  Table events() {
    String item =
        "{sku: 'sku-' || draw(i, %1$d, 50000), quantity: 1 + draw(i, %1$d + 1, 9), price: draw(i, %1$d + 2, 20000) / 100}";
    List<Field> fields =
        List.of(
            new Field("id", LONG, "i"),
            new Field("created", INSTANT, "epoch_ms(1772323200000 + i * 40 + draw(i, 0, 40))"),
            new Field(
                "action", STRING, "pick(i, 1, ['view', 'view', 'search', 'cart', 'checkout'])"),
            new Field("actor", "id", LONG, "1000 + draw(i, 2, 900000)"),
            new Field("actor", "login", STRING, "'user-' || draw(i, 2, 900000)"),
            new Field("actor", "verified", BOOLEAN, "draw(i, 3, 4) > 0"),
            new Field("actor.company", "id", LONG, "draw(i, 4, 5000)"),
            new Field("actor.company", "plan", STRING, "pick(i, 5, ['free', 'team', 'business'])"),
            new Field("request", "path", STRING, "'/products/' || draw(i, 6, 200000)"),
            new Field(
                "request.client",
                "address",
                STRING,
                "concat_ws('.', 10, draw(i, 7, 256), draw(i, 8, 256), draw(i, 9, 256))"),
            new Field(
                "request.client.geo",
                "country",
                STRING,
                "pick(i, 10, ['US', 'US', 'DE', 'GB', 'FR', 'IN', 'BR', 'JP'])"),
            new Field("request.client.geo", "lat", DOUBLE, "(draw(i, 11, 1800000) - 900000) / 1e4"),
            new Field(
                "request.client.geo", "lon", DOUBLE, "(draw(i, 12, 3600000) - 1800000) / 1e4"),
            new Field(
                "response",
                "status",
                LONG,
                "CASE WHEN draw(i, 13, 100) = 0 THEN 503 ELSE pick(i, 14, [200, 200, 200, 302, 404, 504]) END"),
            new Field("response", "bytes", LONG, "sometimes(i, 15, 90, draw(i, 16, 100000))"),
            new Field(
                "items",
                FieldType.ITEMS,
                "[%s, %s, %s][1 : 1 + draw(i, 17, 3)]"
                    .formatted(item.formatted(30), item.formatted(40), item.formatted(50))));
    return new Table(
        "events",
        scaled(1_000_000),
        fields,
        "request.client.geo.country",
        "response.bytes",
        "response.status = 503",
        Map.of(
            "actor.company",
            "draw(i, 18, 100) < 40",
            "request.client.geo",
            "draw(i, 19, 100) < 90"));
  }

  /** Returns a shop's orders, which have 12 flat columns and are in the order of their times. */
  Table orders() {
    List<Field> fields =
        List.of(
            new Field("id", LONG, "i"),
            new Field("customer_id", LONG, "1 + draw(i, 0, 200000)"),
            new Field("placed", INSTANT, "epoch_ms(1735689600000 + i * 15000 + draw(i, 1, 15000))"),
            new Field("due", DATE, "DATE '2025-01-02' + (i // 5760 + draw(i, 2, 14))::INT"),
            new Field(
                "status",
                STRING,
                "pick(i, 3, ['shipped', 'shipped', 'shipped', 'shipped', 'delivered', 'delivered',"
                    + " 'delivered', 'paid', 'pending', 'cancelled'])"),
            new Field(
                "region",
                STRING,
                "pick(i, 4, ['north', 'north-east', 'east', 'south-east', 'south', 'south-west',"
                    + " 'west', 'north-west'])"),
            new Field("product", STRING, "'product-' || draw(i, 5, 5000)"),
            new Field("quantity", INT, "1 + draw(i, 6, 10)"),
            new Field("price", DOUBLE, "(1 + draw(i, 7, 100000)) / 100"),
            new Field("discount", DOUBLE, "sometimes(i, 8, 70, draw(i, 9, 31) / 100)"),
            new Field("gift", BOOLEAN, "draw(i, 10, 10) = 0"),
            new Field(
                "comment",
                STRING,
                """
                pick(i, 11, ['leave at door ', 'ring twice, flat ', 'call before delivery, ext. ',
                  'replaces order ', 'collect from locker ']) || draw(i, 12, 100000)"""));
    return new Table("orders", scaled(2_000_000), fields, "region", "price", "price > 990");
  }

  /**
   * Returns documents whose body has that many phrases of about 26 bytes. The phrases follow each
   * other in the same order at any length, and have commas, quotes and backslashes.
   */
  Table documents(long rows, int phrases) {
    String body =
        """
        array_to_string(list_transform(range(i * %1$d, (i + 1) * %1$d), lambda n: pick(n, 3, [
          'the parcel left on time,', 'nobody answered the door', 'the label read "fragile"',
          'it was signed for at noon,', 'a copy is in scans\\inbox', 'the driver will try again',
          'stock is low, so reorder', 'the invoice is still open.'])), ' ')"""
            .formatted(phrases);
    List<Field> fields =
        List.of(
            new Field("id", LONG, "i"),
            new Field("created", INSTANT, "epoch_ms(1772323200000 + i * 40 + draw(i, 0, 40))"),
            new Field("author", STRING, "'user-' || draw(i, 1, 5000)"),
            new Field("score", DOUBLE, "draw(i, 2, 10000) / 100"),
            new Field("body", STRING, body));
    return new Table("documents" + phrases, rows, fields, "author", "score", "score >= 99");
  }

  /** Returns a table with that many integer columns. */
  Table wide(int columns) {
    List<Field> fields =
        IntStream.range(0, columns)
            .mapToObj(n -> new Field("c" + n, LONG, "draw(i, %d, 100000)".formatted(n)))
            .toList();
    return new Table("wide" + columns, scaled(20_000), fields, "c0", "c1", "c0 < 1000");
  }

  /** Scales a full-size count. The result is at least one. */
  long scaled(long count) {
    return Math.max(1, Math.round(count * scale));
  }

  private static String nullInEveryThird(int column, int stream, String formula) {
    return column % 3 == 2 ? "sometimes(i, %d, 70, %s)".formatted(stream, formula) : formula;
  }
}
