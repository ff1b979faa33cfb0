package io.esqlfed.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.catalog.AtOnce;
import io.esqlfed.storage.local.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteLockTest {
  private static final Duration LEASE = Duration.ofSeconds(1);

  @TempDir Path location;

  private Definitions open() {
    return new Definitions(location.toString(), null, new Configuration(false), LEASE);
  }

  private List<String> files() {
    return LocalStorage.INSTANCE.fileNames(location + "/");
  }

  @Test
  void theFilesOfCrashedWritersAreDeletedWhateverTheirClocksSaid() throws IOException {
    for (String time : List.of("0000000000001", "9999999999999")) {
      Files.createFile(location.resolve(time + "-00000000-0000-0000-0000-000000000000.lock"));
    }
    Files.createFile(location.resolve("other.lock"));

    assertThat(AtOnce.failures(3, unused -> Incrementer.increment(open()))).isEmpty();
    assertThat(Incrementer.count(open())).isEqualTo(3);
    assertThat(files()).containsExactly("other.lock");
  }

  @Test
  void aWriterThatStalledAndLostTheLockChangesNothing() {
    Definitions stalled = open();
    try (var unused = stalled.lock()) {
      open().putDataset("a", Rewriter.version(1));

      assertThatThrownBy(() -> stalled.putDataset("a", Rewriter.version(2)))
          .hasMessageContaining("another writer took the catalog's lock");
      assertThatThrownBy(() -> stalled.deleteDatasets(List.of("a")))
          .hasMessageContaining("another writer took the catalog's lock");
    }

    assertThat(open().dataset("a")).isEqualTo(Rewriter.version(1));
    assertThat(files()).isEmpty();
  }

  @Test
  void aLongChangeRenewsItsLock() throws InterruptedException {
    Definitions slow = open();
    try (var unused = slow.lock()) {
      Thread.sleep(LEASE.toMillis() / 2);
      slow.putDataset("a", Rewriter.version(1));

      assertThat(files()).hasSizeGreaterThan(1);
    }
    assertThat(files()).isEmpty();
  }

  @Test
  void aRefusedChangeReleasesTheLock() {
    assertThatThrownBy(() -> open().deleteDatasets(List.of("absent")))
        .isInstanceOf(UnknownNameException.class);
    assertThat(files()).isEmpty();
  }

  @Test
  void anInterruptedWaiterGivesUpAndLeavesTheHoldersFile() {
    try (var unused = open().lock()) {
      List<String> held = files();
      Definitions waiter = open();
      Thread.currentThread().interrupt();
      try {
        assertThatThrownBy(waiter::lock).hasMessageContaining("Interrupted");
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
      assertThat(files()).isEqualTo(held);
    }
  }
}
