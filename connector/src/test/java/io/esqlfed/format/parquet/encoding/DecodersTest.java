package io.esqlfed.format.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.format.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesWriter;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesReader;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.io.api.Binary;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;

/** Checks bulk reads and skips of any length against parquet-column's value-at-a-time readers. */
final class DecodersTest {
  private static final int COUNT = 3000;
  private static final HeapByteBufferAllocator HEAP = new HeapByteBufferAllocator();

  @Property(tries = 200, seed = "51")
  void runsOfAnyWidthDecodeAlike(@ForAll @IntRange(min = 0, max = 32) int width, @ForAll long seed)
      throws IOException {
    var random = new Random(seed);
    var encoder = new RunLengthBitPackingHybridEncoder(width, 64, 1 << 16, HEAP);
    int value = 0;
    for (int i = 0; i < COUNT; i++) {
      value = i / 100 % 2 == 0 || random.nextInt(30) == 0 ? (int) anyOfWidth(width, random) : value;
      encoder.writeInt(value);
    }
    byte[] bytes = encoder.toBytes().toByteArray();
    var reference = new RunLengthBitPackingHybridDecoder(width, new ByteArrayInputStream(bytes));
    var decoder = new HybridDecoder();
    decoder.reset(padded(bytes), width);

    for (int count : anyCounts(random)) {
      int[] expected = new int[count];
      for (int i = 0; i < count; i++) {
        expected[i] = reference.readInt();
      }
      if (decoder.skipIfAll(0, count)) {
        assertThat(expected).containsOnly(0);
      } else if (random.nextBoolean()) {
        int[] actual = new int[count];
        decoder.read(actual, count);
        assertThat(actual).isEqualTo(expected);
      } else if (width == 1) {
        assertThat(decoder.skipCountingOnes(count)).isEqualTo(Arrays.stream(expected).sum());
      } else {
        decoder.skip(count);
      }
    }
  }

  @Property(tries = 30, seed = "52")
  void levelsPackedFromTheHighBitDecodeAsWritten(
      @ForAll @IntRange(min = 1, max = 5) int width, @ForAll long seed) throws IOException {
    int[] levels = new Random(seed).ints(101, 0, 1 << width).toArray();
    var writer = new ByteBitPackingValuesWriter((1 << width) - 1, Packer.BIG_ENDIAN);
    Arrays.stream(levels).forEach(writer::writeInteger);
    var decoder = new HybridDecoder();
    int[] actual = new int[levels.length];

    Slice rest =
        decoder.resetHighBitFirst(padded(writer.getBytes().toByteArray()), width, levels.length);
    decoder.read(actual, levels.length);

    assertThat(actual).isEqualTo(levels);
    assertThat(rest.length()).isZero();
  }

  @Property(tries = 200, seed = "53")
  void deltasOfAnyWidthDecodeAlike(
      @ForAll @IntRange(min = 0, max = 64) int width, @ForAll long seed) throws IOException {
    var random = new Random(seed);
    var writer = new DeltaBinaryPackingValuesWriterForLong(64, 1 << 16, HEAP);
    long value = random.nextLong();
    for (int i = 0; i < COUNT; i++) {
      value += anyOfWidth(width, random);
      writer.writeLong(value);
    }
    byte[] bytes = writer.getBytes().toByteArray();
    var reference = new DeltaBinaryPackingValuesReader();
    reference.initFromPage(COUNT, ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes)));

    assertAlike(
        new DeltaIntegers(padded(bytes), false), DataTypes.LongType, reference::readLong, random);
    assertThat(DeltaIntegers.after(padded(bytes)).length()).isZero();
  }

  @Property(tries = 30, seed = "54")
  void bytesAfterTheirLengthsDecodeAlike(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    var writer = new DeltaLengthByteArrayValuesWriter(64, 1 << 16, HEAP);
    for (int i = 0; i < COUNT; i++) {
      writer.writeBytes(
          Binary.fromString(
              Long.toString(random.nextLong())
                  .substring(random.nextInt(10))
                  .repeat(random.nextInt(3))));
    }
    byte[] bytes = writer.getBytes().toByteArray();
    var reference = new DeltaLengthByteArrayValuesReader();
    reference.initFromPage(COUNT, ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes)));

    assertAlike(
        new DeltaLengthDecoder(padded(bytes)),
        DataTypes.StringType,
        () -> UTF8String.fromBytes(reference.readBytes().getBytes()),
        random);
  }

  private static void assertAlike(
      ValueDecoder decoder, DataType type, Supplier<Object> reference, Random random)
      throws IOException {
    Vector out = Vector.of(type);
    out.reserve(Target.RUN);
    var target = new Target();
    for (int count : anyCounts(random)) {
      List<Object> expected = Stream.generate(reference).limit(count).toList();
      if (random.nextInt(3) == 0) {
        decoder.skip(count);
        continue;
      }
      out.reset();
      target.begin(out);
      target.pageStays(random.nextBoolean());
      target.setConsecutiveRows(0, count);
      decoder.read(count, target);
      assertThat(IntStream.range(0, count).mapToObj(out::value).toList()).isEqualTo(expected);
    }
    assertThatThrownBy(() -> decoder.skip(1)).isInstanceOf(IOException.class);
  }

  private static List<Integer> anyCounts(Random random) {
    List<Integer> counts = new ArrayList<>();
    for (int left = COUNT; left > 0; left -= counts.get(counts.size() - 1)) {
      counts.add(Math.min(left, 1 + random.nextInt(random.nextBoolean() ? 9 : 400)));
    }
    return counts;
  }

  private static long anyOfWidth(int width, Random random) {
    return width == 0 ? 0 : random.nextLong() >>> (Long.SIZE - width);
  }

  private static Slice padded(byte[] bytes) {
    return new Slice(Arrays.copyOf(bytes, bytes.length + LittleEndian.PADDING), 0, bytes.length);
  }
}
