package io.esqlfed.format.parquet.convert;

import static io.esqlfed.format.parquet.convert.Conversion.longAt;
import static io.esqlfed.format.parquet.convert.Conversion.set;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.format.parquet.convert.Conversion.Risk;
import io.esqlfed.format.parquet.encoding.LittleEndian;
import io.esqlfed.format.parquet.footer.LeafType;
import io.esqlfed.format.parquet.footer.Writer;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.time.ParsedTimestamp;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.parquet.format.Type;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;

/** Converts a leaf's stored values to those of its own Spark type. */
final class Decodings {
  private static final long NANOS_PER_MICRO = 1000;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final String WHOLE_MICROS =
      "a time in whole microseconds, as Spark holds them (declare date_nanos to truncate the"
          + " nanoseconds, or long to keep them)";

  private Decodings() {}

  /** Nanoseconds that are not whole microseconds fail, unless they are to be truncated. */
  static Conversion of(LeafType leaf, Writer writer, boolean truncateNanos) {
    Conversion decoding =
        switch (leaf.meaning()) {
          case PLAIN, OPAQUE -> Conversion.IDENTITY;
          case UNSIGNED -> unsigned(leaf);
          case DECIMAL -> decimal(leaf);
          case MILLIS -> Casts.MILLIS_TO_MICROS;
          case NANOS -> nanos(truncateNanos);
          case INT96 -> int96(truncateNanos || writer.isSpark());
          case TIME -> TimesOfDay.toText(leaf);
          case DURATION -> Durations.toMicros(leaf, truncateNanos);
          case INTERVAL -> new Conversion(Decodings::interval, Risk.NONE, false, "");
          case UUID -> Conversion.safe(Decodings::uuid);
          case FLOAT16 -> Conversion.safe(Decodings::float16);
        };
    return decoding.then(leaf.type(), Rebasing.of(leaf, writer));
  }

  /** Converts a leaf that {@link LeafType#hasNanos} to nanoseconds since the epoch. */
  static Conversion toNanos(LeafType leaf, Writer writer) {
    if (leaf.physical() == Type.INT64) {
      return Conversion.IDENTITY;
    }
    Conversion toMicros = of(leaf, writer, true);
    Conversion.Converter micros = toMicros.converter();
    String expected = "a time whose nanoseconds fit 64 bits";
    return new Conversion(
        (in, from, out, to) ->
            micros.apply(in, from, out, to)
                && Conversion.setProduct(out, to, longAt(out, to), NANOS_PER_MICRO)
                && longAt(out, to) <= Long.MAX_VALUE - belowMicros(leaf, in, from)
                && set(out, to, longAt(out, to) + belowMicros(leaf, in, from)),
        Risk.ANY,
        false,
        toMicros.risk() == Risk.NONE ? expected : expected + ", and " + toMicros.expected());
  }

  /** Returns the nanoseconds that a stored timestamp has beyond its microseconds. */
  static int belowMicros(LeafType leaf, Vector in, int row) {
    if (!leaf.hasNanos()) {
      return 0;
    }
    long nanos =
        in instanceof BytesVector bytes
            ? LittleEndian.longAt(bytes.array(row), bytes.start(row))
            : longAt(in, row);
    return (int) Math.floorMod(nanos, NANOS_PER_MICRO);
  }

  private static Conversion nanos(boolean truncate) {
    return new Conversion(
        (in, from, out, to) -> {
          long micros = Math.floorDiv(longAt(in, from), NANOS_PER_MICRO);
          return (truncate || micros * NANOS_PER_MICRO == longAt(in, from)) && set(out, to, micros);
        },
        truncate ? Risk.NONE : Risk.ANY,
        true,
        WHOLE_MICROS);
  }

  /** An INT96 has eight bytes of nanoseconds in the day, then four bytes of Julian day. */
  private static Conversion int96(boolean truncate) {
    return new Conversion(
        (in, from, out, to) -> {
          var bytes = (BytesVector) in;
          long nanos = LittleEndian.longAt(bytes.array(from), bytes.start(from));
          long day = LittleEndian.intAt(bytes.array(from), bytes.start(from) + Long.BYTES);
          long micros = Math.floorDiv(nanos, NANOS_PER_MICRO);
          // Spark's writer overflows on the last few thousand years; the same overflow undoes it.
          return (truncate || micros * NANOS_PER_MICRO == nanos)
              && set(
                  out, to, (day - JULIAN_DAY_OF_EPOCH) * ParsedTimestamp.MICROS_PER_DAY + micros);
        },
        truncate ? Risk.NONE : Risk.ANY,
        false,
        WHOLE_MICROS);
  }

  private static Conversion unsigned(LeafType leaf) {
    if (leaf.physical() == Type.INT32) {
      return leaf.type() instanceof LongType
          ? Conversion.safe((in, from, out, to) -> set(out, to, longAt(in, from) & 0xFFFF_FFFFL))
          : Conversion.IDENTITY;
    }
    // A leading zero byte keeps two's complement positive.
    ByteBuffer unscaled = ByteBuffer.allocate(1 + Long.BYTES);
    return Conversion.safe(
        (in, from, out, to) -> set(out, to, unscaled.putLong(1, longAt(in, from)).array()));
  }

  private static Conversion decimal(LeafType leaf) {
    if (leaf.type() instanceof StringType) {
      return new Conversion(
          (in, from, out, to) ->
              set(
                  out,
                  to,
                  new BigDecimal(unscaled(in, from), leaf.scale()).toPlainString().getBytes(UTF_8)),
          Risk.NONE,
          false,
          "");
    } else if (((DecimalType) leaf.type()).precision() <= LongVector.MAX_DIGITS) {
      return leaf.isDecimalInBytes()
          ? Conversion.safe(Decodings::shortDecimal)
          : Conversion.IDENTITY;
    }
    return leaf.physical() == Type.FIXED_LEN_BYTE_ARRAY
        ? Conversion.IDENTITY
        : Conversion.safe((in, from, out, to) -> set(out, to, unscaled(in, from).toByteArray()));
  }

  static BigInteger unscaled(Vector in, int row) {
    if (in instanceof BytesVector bytes) {
      return bytes.length(row) == 0
          ? BigInteger.ZERO
          : new BigInteger(bytes.array(row), bytes.start(row), bytes.length(row));
    }
    return BigInteger.valueOf(longAt(in, row));
  }

  private static boolean shortDecimal(Vector in, int from, Vector out, int to) {
    var bytes = (BytesVector) in;
    byte[] array = bytes.array(from);
    int start = bytes.start(from);
    int end = start + bytes.length(from);
    long value = start < end && array[start] < 0 ? -1 : 0;
    for (int i = start; i < end; i++) {
      value = (value << Byte.SIZE) | (array[i] & 0xFF);
    }
    return set(out, to, value);
  }

  private static boolean interval(Vector in, int from, Vector out, int to) {
    var bytes = (BytesVector) in;
    return set(
        out, to, IntervalText.ofParquet(bytes.array(from), bytes.start(from)).getBytes(US_ASCII));
  }

  private static boolean uuid(Vector in, int from, Vector out, int to) {
    var bytes = (BytesVector) in;
    var halves = ByteBuffer.wrap(bytes.array(from), bytes.start(from), bytes.length(from));
    return set(out, to, new UUID(halves.getLong(), halves.getLong()).toString().getBytes(US_ASCII));
  }

  /** A FLOAT16 has a sign bit, five exponent bits with a bias of 15, and ten fraction bits. */
  private static boolean float16(Vector in, int from, Vector out, int to) {
    var bytes = (BytesVector) in;
    int high = bytes.array(from)[bytes.start(from) + 1];
    int exponent = (high >> 2) & 0x1F;
    int fraction = ((high & 3) << Byte.SIZE) | (bytes.array(from)[bytes.start(from)] & 0xFF);
    double magnitude;
    if (exponent == 0x1F) {
      magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    } else if (exponent == 0) {
      magnitude = Math.scalb((double) fraction, -24);
    } else {
      magnitude = Math.scalb(1024.0 + fraction, exponent - 25);
    }
    return set(out, to, high < 0 ? -magnitude : magnitude);
  }
}
