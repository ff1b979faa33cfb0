package io.esqlfed.format.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.UUID;
import org.apache.spark.unsafe.types.UTF8String;

/** Lists the types of leaves. Each generates stored values and their expected results. */
public enum Scalar {
  BOOLEAN("boolean %s", n -> new Value(n % 2 == 0, n % 2 == 0 ? 1L : 0L)),
  BYTE("int32 %s (INTEGER(8,true))", n -> new Value((int) (byte) n, (long) (byte) n)),
  INT("int32 %s", n -> new Value((int) n, (long) (int) n)),
  LONG("int64 %s", n -> new Value(n, n)),
  UNSIGNED_INT("int32 %s (INTEGER(32,false))", n -> new Value((int) n, n & 0xFFFF_FFFFL)),
  UNSIGNED_LONG(
      "int64 %s (INTEGER(64,false))", n -> new Value(n, new BigDecimal(Long.toUnsignedString(n)))),
  FLOAT("float %s", n -> new Value((float) real(n), (double) (float) real(n))),
  DOUBLE("double %s", n -> new Value(real(n), real(n))),
  INT_DECIMAL(
      "int32 %s (DECIMAL(9,2))",
      n -> new Value((int) (n % 1_000_000_000), BigDecimal.valueOf(n % 1_000_000_000, 2))),
  FIXED_DECIMAL(
      "fixed_len_byte_array(5) %s (DECIMAL(11,3))",
      n ->
          new Value(
              bigEndian(n % 100_000_000_000L, 5), BigDecimal.valueOf(n % 100_000_000_000L, 3))),
  WIDE_DECIMAL(
      "fixed_len_byte_array(16) %s (DECIMAL(30,4))",
      n -> new Value(bigEndian(n, 16), BigDecimal.valueOf(n, 4))),
  BINARY_DECIMAL(
      "binary %s (DECIMAL(20,1))",
      n -> new Value(BigInteger.valueOf(n).toByteArray(), BigDecimal.valueOf(n, 1))),
  DATE("int32 %s (DATE)", n -> new Value((int) (n % 20_000), n % 20_000)),
  MILLIS("int64 %s (TIMESTAMP(MILLIS,true))", n -> new Value((long) (int) n, (int) n * 1000L)),
  LOCAL_MICROS(
      "int64 %s (TIMESTAMP(MICROS,false))", n -> new Value((long) (int) n, (long) (int) n)),
  NANOS("int64 %s (TIMESTAMP(NANOS,true))", n -> new Value((int) n * 1000L, (long) (int) n)),
  INT96("int96 %s", n -> new Value(int96((int) n * 1_000_000L), (int) n * 1000L)),
  STRING("binary %s (STRING)", n -> new Value(text(n), UTF8String.fromString(text(n)))),
  BINARY("binary %s", n -> new Value(bigEndian(n, 3), UTF8String.fromBytes(bigEndian(n, 3)))),
  ID(
      "fixed_len_byte_array(16) %s (UUID)",
      n -> new Value(bigEndian(n, 16), UTF8String.fromString(new UUID(n >> 63, n).toString())));

  /** Holds a value as it is written, and in the form that predicates and vectors use. */
  public record Value(Object stored, Object read) {}

  private interface Maker {
    Value of(long number);
  }

  private final String declaration;

  @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
  private final Maker maker;

  Scalar(String declaration, Maker maker) {
    this.declaration = declaration;
    this.maker = maker;
  }

  public String declare(String name) {
    return declaration.formatted(name) + ";";
  }

  /** Generates a value from a number. A greater number usually gives a greater value. */
  public Value of(long number) {
    return maker.of(number);
  }

  static byte[] int96(long nanos) {
    long day = Duration.ofDays(1).toNanos();
    return ByteBuffer.allocate(12)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(Math.floorMod(nanos, day))
        .putInt((int) (Math.floorDiv(nanos, day) + 2_440_588))
        .array();
  }

  private static double real(long number) {
    return switch (Math.floorMod(number, 211)) {
      case 7 -> Double.NaN;
      case 8 -> -0.0;
      case 9 -> Double.NEGATIVE_INFINITY;
      default -> number / 4.0;
    };
  }

  private static String text(long number) {
    return number == 0
        ? ""
        : (number < 0 ? "é" : "k") + Long.toString(Math.abs(number % 100_000_000) + 1000, 36);
  }

  private static byte[] bigEndian(long number, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[length - 1 - i] = (byte) (number >> Math.min(8 * i, 63));
    }
    return bytes;
  }
}
