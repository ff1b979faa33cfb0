package io.esqlfed.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.format.FileFormat;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitCursorTest {
  private static final FileFormat FORMAT =
      FileFormat.of(
          Format.NDJSON, Scans.context(DatasetDefinition.of(Map.of("resource", "*.json"))));

  private static final long CHANGED_LENGTH = 13;

  private final Recording storage = new Recording(new HashSet<>(), new ArrayList<>());

  @Test
  void givesEachSplitInOrderAndLeavesNothingOpen() throws IOException {
    List<Split> task = task(100, 10);
    List<Split> seen = new ArrayList<>();

    try (var cursor = new SplitCursor(task.iterator(), storage, FORMAT, false)) {
      while (cursor.next()) {
        seen.add(cursor.split());
        assertThat(storage.unclosed).contains(cursor.bytes().path()).hasSizeLessThanOrEqualTo(17);
      }
    }

    assertThat(seen).isEqualTo(task);
    assertThat(storage.prefetched).hasSize(99);
    assertThat(storage.unclosed).isEmpty();
  }

  @Test
  void fetchesAheadInBoundedMemory() throws IOException {
    try (var cursor = new SplitCursor(task(100, 3 << 20).iterator(), storage, FORMAT, false)) {
      cursor.next();
    }

    assertThat(storage.prefetched.stream().mapToLong(ByteRange::length).sum())
        .isBetween(1L, 20L << 20);
    assertThat(storage.unclosed).isEmpty();
  }

  @Test
  void underALimitTheFirstFilesAreFetchedOnlyWhenNeeded() throws IOException {
    try (var cursor = new SplitCursor(task(100, 10).iterator(), storage, FORMAT, true)) {
      cursor.next();
      cursor.next();
      assertThat(storage.prefetched).isEmpty();

      cursor.next();
      assertThat(storage.prefetched).hasSize(1);
    }
  }

  @Test
  void aFileThatFailsToCloseLeavesNoOtherOpen() throws IOException {
    var cursor = new SplitCursor(task(10, CHANGED_LENGTH).iterator(), storage, FORMAT, false);
    cursor.next();

    assertThatThrownBy(cursor::close).hasMessageEndingWith("changed");
    assertThat(storage.unclosed).isEmpty();
  }

  private static List<Split> task(int files, long length) {
    return IntStream.range(0, files)
        .mapToObj(
            i -> new Split(new StoredFile("s3://b/" + i, length, 0), new ByteRange(0, length)))
        .toList();
  }

  /** Records which files are open and what is prefetched. A cursor does nothing else with them. */
  private record Recording(Set<String> unclosed, List<ByteRange> prefetched) implements Storage {
    @Override
    public FileBytes open(StoredFile file) {
      unclosed.add(file.path());
      return new Bytes(file.path(), file.length(), this);
    }

    @Override
    public String identity() {
      return "recording";
    }

    @Override
    public String qualify(String location) {
      return location;
    }

    @Override
    public Optional<Entry> find(String path) {
      throw new AssertionError("A task looked up " + path);
    }

    @Override
    public void list(String folder, Visitor visitor) {
      throw new AssertionError("A task listed " + folder);
    }
  }

  private record Bytes(String path, long length, Recording storage) implements FileBytes {
    @Override
    public boolean isRemote() {
      return true;
    }

    @Override
    public InputStream stream(long start, long expectedEnd) {
      throw new AssertionError("The cursor read " + path);
    }

    @Override
    public List<ByteBuffer> read(List<ByteRange> ranges) {
      throw new AssertionError("The cursor read " + path);
    }

    @Override
    public void prefetch(List<ByteRange> ranges) {
      storage.prefetched.addAll(ranges);
    }

    @Override
    public void close() {
      storage.unclosed.remove(path);
      if (length == CHANGED_LENGTH) {
        throw new IllegalStateException(path + " changed");
      }
    }
  }
}
