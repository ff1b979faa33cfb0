package io.esqlfed.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes random values in the VARIANT encoding, in any of its widths, each with its JSON. */
final class PlainVariant {
  @SuppressWarnings("ArrayRecordComponent") // Values are never compared.
  record EncodedVariant(byte[] bytes, String json) {}

  private static final List<String> WORDS = List.of("", "a", "B", "é\"", "\\\n", "z\uFFFD", "😀");

  private final Random random;
  private final List<String> keys = new ArrayList<>(WORDS);

  PlainVariant(Random random) {
    this.random = random;
    Collections.shuffle(keys, random);
  }

  byte[] metadata() {
    int width = 1 + random.nextInt(4);
    var out = new ByteArrayOutputStream();
    out.write(1 | (width - 1) << 6);
    out.writeBytes(number(keys.size(), width));
    int offset = 0;
    for (String key : keys) {
      out.writeBytes(number(offset, width));
      offset += key.getBytes(UTF_8).length;
    }
    out.writeBytes(number(offset, width));
    out.writeBytes(String.join("", keys).getBytes(UTF_8));
    return out.toByteArray();
  }

  EncodedVariant value(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(3)) {
      case 0 -> scalar();
      case 1 -> array(Stream.generate(() -> value(depth - 1)).limit(random.nextInt(5)).toList());
      default -> {
        Map<String, EncodedVariant> members = new TreeMap<>();
        for (int i = random.nextInt(5); i > 0; i--) {
          members.put(word(), value(depth - 1));
        }
        yield object(members);
      }
    };
  }

  EncodedVariant array(List<EncodedVariant> elements) {
    int width = widthFor(elements);
    boolean isLarge = random.nextBoolean();
    var out = new ByteArrayOutputStream();
    out.write(3 | (width - 1) << 2 | (isLarge ? 16 : 0));
    out.writeBytes(number(elements.size(), isLarge ? 4 : 1));
    int offset = 0;
    for (EncodedVariant element : elements) {
      out.writeBytes(number(offset, width));
      offset += element.bytes().length;
    }
    out.writeBytes(number(offset, width));
    elements.forEach(element -> out.writeBytes(element.bytes()));
    return new EncodedVariant(
        out.toByteArray(),
        elements.stream().map(EncodedVariant::json).collect(Collectors.joining(",", "[", "]")));
  }

  /** Lists the keys in one random order, and stores their values in another. */
  EncodedVariant object(Map<String, EncodedVariant> members) {
    List<String> order = new ArrayList<>(members.keySet());
    Collections.shuffle(order, random);
    var values = new ByteArrayOutputStream();
    Map<String, Integer> offsets = new TreeMap<>();
    for (String key : order) {
      offsets.put(key, values.size());
      values.writeBytes(members.get(key).bytes());
    }
    Collections.shuffle(order, random);
    int width = widthFor(List.copyOf(members.values()));
    int idWidth = 1 + random.nextInt(4);
    boolean isLarge = random.nextBoolean();
    var out = new ByteArrayOutputStream();
    out.write(2 | (width - 1) << 2 | (idWidth - 1) << 4 | (isLarge ? 64 : 0));
    out.writeBytes(number(order.size(), isLarge ? 4 : 1));
    order.forEach(key -> out.writeBytes(number(keys.indexOf(key), idWidth)));
    order.forEach(key -> out.writeBytes(number(offsets.get(key), width)));
    out.writeBytes(number(values.size(), width));
    out.writeBytes(values.toByteArray());
    return new EncodedVariant(
        out.toByteArray(),
        offsets.keySet().stream()
            .map(key -> quoted(key) + ":" + members.get(key).json())
            .collect(Collectors.joining(",", "{", "}")));
  }

  private EncodedVariant scalar() {
    int type = random.nextInt(22);
    long bits = random.nextLong();
    String text = word() + word();
    byte[] utf8 = text.getBytes(UTF_8);
    return switch (type) {
      case 0, 1, 2 -> primitive(type, List.of("null", "true", "false").get(type));
      case 3, 4, 5, 6 -> {
        int width = 1 << (type - 3);
        long value = bits >> (64 - 8 * width);
        yield primitive(type, Long.toString(value), number(value, width));
      }
      case 7 -> {
        double value = bits % 4 == 0 ? Double.NaN : bits / 7e9;
        String json = bits % 4 == 0 ? "\"NaN\"" : Double.toString(value);
        yield primitive(type, json, number(Double.doubleToLongBits(value), 8));
      }
      case 8, 9, 10 -> {
        int width = 4 << (type - 8);
        BigInteger unscaled =
            new BigInteger(8 * width - 3, random).multiply(BigInteger.valueOf(bits < 0 ? -1 : 1));
        int scale = random.nextInt(39);
        String json = new BigDecimal(unscaled, scale).stripTrailingZeros().toPlainString();
        yield primitive(type, json, number(scale, 1), number(unscaled, width));
      }
      case 11 ->
          primitive(
              type, quoted(LocalDate.ofEpochDay(bits >> 32).toString()), number(bits >> 32, 4));
      case 12, 13, 18, 19 -> {
        long perSecond = type < 18 ? 1_000_000 : 1_000_000_000;
        var time =
            Instant.ofEpochSecond(bits / perSecond, bits % perSecond * (type < 18 ? 1000 : 1));
        String local = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.atOffset(ZoneOffset.UTC));
        yield primitive(type, quoted(local + (type % 2 == 0 ? "Z" : "")), number(bits, 8));
      }
      case 14 ->
          primitive(
              type, Float.toString(bits / 7e9f), number(Float.floatToIntBits(bits / 7e9f), 4));
      case 15 ->
          primitive(
              type, quoted(Base64.getEncoder().encodeToString(utf8)), number(utf8.length, 4), utf8);
      case 16 -> primitive(type, quoted(text), number(utf8.length, 4), utf8);
      case 17 -> {
        long micros = Math.floorMod(bits, 86_400_000_000L);
        String time = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(micros * 1000));
        yield primitive(type, quoted(time), number(micros, 8));
      }
      case 20 ->
          primitive(
              type,
              quoted(new UUID(bits, ~bits).toString()),
              ByteBuffer.allocate(16).putLong(bits).putLong(~bits).array());
      default -> headed(1 | utf8.length << 2, quoted(text), utf8);
    };
  }

  private String word() {
    return WORDS.get(random.nextInt(WORDS.size()));
  }

  private int widthFor(List<EncodedVariant> values) {
    int size = values.stream().mapToInt(value -> value.bytes().length).sum();
    return random.nextInt(size < 256 ? 1 : 2, 5);
  }

  private static EncodedVariant primitive(int type, String json, byte[]... data) {
    return headed(type << 2, json, data);
  }

  private static EncodedVariant headed(int header, String json, byte[]... data) {
    var out = new ByteArrayOutputStream();
    out.write(header);
    Stream.of(data).forEach(out::writeBytes);
    return new EncodedVariant(out.toByteArray(), json);
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  private static byte[] number(long value, int width) {
    return number(BigInteger.valueOf(value), width);
  }

  private static byte[] number(BigInteger value, int width) {
    byte[] bytes = new byte[width];
    IntStream.range(0, width).forEach(i -> bytes[i] = value.shiftRight(8 * i).byteValue());
    return bytes;
  }
}
