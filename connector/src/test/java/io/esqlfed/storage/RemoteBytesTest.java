package io.esqlfed.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RemoteBytesTest {
  private static final int KIB = 1 << 10;
  private static final int MIB = 1 << 20;
  private static final byte[] CONTENT = StorageContract.random(20 * MIB);

  private final List<ByteRange> fetched = new CopyOnWriteArrayList<>();
  private final Semaphore readAhead = new Semaphore(10 * MIB);

  @Test
  void aSmallFileIsOneRequestHoweverItIsRead() throws IOException {
    FileBytes file = open(50 * KIB);

    file.read(List.of(range(49 * KIB, 50 * KIB), range(0, 4)));
    file.stream(0, 100).readAllBytes();

    assertThat(fetched).containsExactly(range(0, 50 * KIB));
  }

  @Test
  void closeRangesAreMergedAndFarOnesAreNot() throws IOException {
    open(20 * MIB)
        .read(List.of(range(0, MIB), range(MIB + 100 * KIB, 2 * MIB), range(4 * MIB, 5 * MIB)));

    assertThat(fetched).containsExactlyInAnyOrder(range(0, 2 * MIB), range(4 * MIB, 5 * MIB));
  }

  @Test
  void aLongRangeIsFetchedInParts() throws IOException {
    List<ByteBuffer> read = open(20 * MIB).read(List.of(range(1, 20 * MIB)));

    assertThat(read.get(0).equals(ByteBuffer.wrap(CONTENT, 1, 20 * MIB - 1))).isTrue();
    assertThat(fetched).hasSize(3);
  }

  @Test
  void whatWasPrefetchedIsNotFetchedAgain() throws IOException {
    FileBytes file = open(3 * MIB);

    file.prefetch(List.of(range(0, 3 * MIB)));
    file.stream(0, 3 * MIB).readAllBytes();

    assertThat(fetched).containsExactly(range(0, 3 * MIB));
  }

  @Test
  void aStreamFetchesUpToItsExpectedEndOnceAndThenInSmallSteps() throws IOException {
    InputStream stream = open(20 * MIB).stream(MIB, 15 * MIB);

    stream.readNBytes(14 * MIB);
    assertThat(fetchedBytes()).isEqualTo(14 * MIB);
    assertThat(fetched).hasSizeLessThan(7);

    stream.read();
    assertThat(fetchedBytes()).isEqualTo(14 * MIB + 64 * KIB);
  }

  @Test
  void aReaderThatStopsEarlyHasCostOneBlock() throws IOException {
    open(20 * MIB).stream(0, 20 * MIB).readNBytes(100 * KIB);

    assertThat(fetched).containsExactly(range(0, MIB));
  }

  @Test
  void allFilesShareOneCapOnReadAheadAndStillReadWhenItIsReached() throws IOException {
    List<FileBytes> files = Stream.generate(() -> open(20 * MIB)).limit(8).toList();
    files.forEach(file -> file.prefetch(List.of(range(0, 5 * MIB))));
    assertThat(readAhead.availablePermits()).isZero();

    FileBytes starved = files.get(7);
    assertThat(ByteBuffer.wrap(starved.stream(6 * MIB, 20 * MIB).readNBytes(MIB)))
        .isEqualTo(slice(range(6 * MIB, 7 * MIB)));
    files.get(0).read(List.of(range(0, 5 * MIB)));
    files.get(1).read(List.of(range(0, 5 * MIB)));

    assertThat(fetched)
        .containsExactlyInAnyOrder(range(0, 5 * MIB), range(0, 5 * MIB), range(6 * MIB, 7 * MIB));
    assertThat(readAhead.availablePermits()).isEqualTo(10 * MIB);
  }

  @Test
  void aPrefetchIsHeldUntilTheOneAfterTheNext() throws IOException {
    FileBytes file = open(20 * MIB);
    for (int start = 0; start < 16 * MIB; start += 4 * MIB) {
      file.prefetch(List.of(range(start, start + 4 * MIB)));
      file.read(List.of(range(start, start + MIB)));
      file.read(List.of(range(Math.max(0, start - MIB), start)));
    }

    assertThat(fetched).hasSize(4).allMatch(range -> range.length() == 4 * MIB);
    assertThat(readAhead.availablePermits()).isEqualTo(2 * MIB);
  }

  @Property(tries = 60, seed = "41")
  void anyMixOfCallsGivesTheFilesBytes(@ForAll Random random) throws IOException {
    int length = 1 + random.nextInt(1 << (10 + random.nextInt(13)));
    try (FileBytes file = open(length)) {
      for (int call = 0; call < 8; call++) {
        List<ByteRange> ranges =
            Stream.generate(() -> anyRange(random, length)).limit(1 + random.nextInt(5)).toList();
        ByteRange first = ranges.get(0);
        switch (random.nextInt(3)) {
          case 0 -> file.prefetch(ranges);
          case 1 ->
              assertThat(file.read(ranges))
                  .isEqualTo(ranges.stream().map(RemoteBytesTest::slice).toList());
          default -> {
            InputStream stream = file.stream(first.start(), random.nextInt(length));
            assertThat(ByteBuffer.wrap(stream.readNBytes((int) first.length())))
                .isEqualTo(slice(first));
          }
        }
      }
    }
    assertThat(readAhead.availablePermits()).isEqualTo(10 * MIB);
  }

  private static ByteRange anyRange(Random random, int length) {
    int start = random.nextInt(length);
    return range(start, start + (random.nextInt(length - start + 1) >> random.nextInt(8)));
  }

  private static ByteBuffer slice(ByteRange range) {
    return ByteBuffer.wrap(CONTENT, (int) range.start(), (int) range.length());
  }

  private static ByteRange range(long start, long end) {
    return new ByteRange(start, end);
  }

  private long fetchedBytes() {
    return fetched.stream().mapToLong(ByteRange::length).sum();
  }

  private FileBytes open(int length) {
    return new RemoteBytes(
        new StoredFile("s3://b/a", length, 0),
        new RangeSource() {
          @Override
          public void fetch(ByteRange range, byte[] into, int offset) {
            assertThat(range.end()).isLessThanOrEqualTo(length);
            fetched.add(range);
            slice(range).get(into, offset, (int) range.length());
          }

          @Override
          public void close() {}
        },
        readAhead);
  }
}
