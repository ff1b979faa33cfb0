package io.esqlfed.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedFetchTest {
  private static final int BLOCK = 16;

  private final byte[] content = new byte[1000 * BLOCK + 5];
  private final AtomicLong fetched = new AtomicLong();
  private final AtomicLong failsAt = new AtomicLong(-1);

  SharedFetchTest() {
    new Random(1).nextBytes(content);
  }

  @Test
  void aFollowerThatGoesBackToTheHeadAndToEachChunkFetchesNothing() throws IOException {
    try (SharedFetch shared = open()) {
      Future<?> leader = Requests.start(() -> check(shared.leader(), 0, content.length));
      for (int start = 0; start < content.length; start += 4 * BLOCK) {
        check(shared.follower(), 0, BLOCK);
        check(shared.follower(), start, Math.min(content.length, start + 7 * BLOCK));
      }
      Requests.await(leader);
    }
    assertThat(fetched).hasValue(content.length);
  }

  @Test
  void eitherReaderGoesOnOnceTheOtherHasStopped() throws IOException {
    try (SharedFetch shared = open()) {
      check(shared.leader(), 0, 3 * BLOCK);
      shared.leader().close();
      check(shared.follower(), 0, content.length);
    }
    assertThat(fetched).hasValue(content.length);
    try (SharedFetch shared = open()) {
      shared.follower().close();
      check(shared.leader(), 0, content.length);
      check(shared.follower(), 0, content.length);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void readersThatJumpAboutGetTheFilesBytes(int seed) throws IOException {
    try (SharedFetch shared = open()) {
      Future<?> leader = Requests.start(() -> wander(shared.leader(), new Random(seed)));
      wander(shared.follower(), new Random(-seed));
      Requests.await(leader);
    }
  }

  @Test
  void aFetchThatFailsInTheMiddleOfABlockShiftsNoBytes() throws IOException {
    failsAt.set(3 * BLOCK + 5);
    try (SharedFetch shared = open()) {
      assertThatThrownBy(() -> check(shared.leader(), 0, content.length))
          .hasMessage("The store failed.");
      shared.leader().close();
      check(shared.follower(), 0, content.length);
    }
  }

  @Test
  void closingEndsALeaderThatWaits() throws IOException {
    SharedFetch shared = open();
    Future<?> leader = Requests.start(() -> check(shared.leader(), 0, content.length));
    check(shared.follower(), 0, BLOCK);

    shared.close();

    assertThatThrownBy(() -> Requests.await(leader)).isInstanceOf(CancellationException.class);
  }

  private void wander(FileBytes reader, Random random) {
    try (reader) {
      for (int at = 0; at < content.length; at += 3 * BLOCK) {
        int start = random.nextInt(10) == 0 ? random.nextInt(content.length) : at;
        check(reader, start, Math.min(content.length, start + random.nextInt(60 * BLOCK)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void check(FileBytes reader, int start, int end) {
    try {
      assertThat(reader.read(List.of(new ByteRange(start, end))))
          .containsExactly(ByteBuffer.wrap(content, start, end - start));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private InputStream streamFrom(long start) {
    return new PositionedStream(start, content.length) {
      @Override
      protected int readAt(long position, byte[] into, int offset, int count) {
        if (failsAt.compareAndSet(position, -1)) {
          throw new EsqlfedException("The store failed.");
        }
        fetched.incrementAndGet();
        into[offset] = content[(int) position];
        return 1;
      }
    };
  }

  /** Only the file's length and its streams are used. */
  private SharedFetch open() {
    return new SharedFetch(
        (FileBytes)
            Proxy.newProxyInstance(
                FileBytes.class.getClassLoader(),
                new Class<?>[] {FileBytes.class},
                (proxy, method, arguments) ->
                    method.getName().equals("stream")
                        ? streamFrom((Long) arguments[0])
                        : (Object) (long) content.length),
        BLOCK);
  }
}
