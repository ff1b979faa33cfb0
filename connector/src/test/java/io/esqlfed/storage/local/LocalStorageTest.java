package io.esqlfed.storage.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.DiskContract;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalStorageTest extends DiskContract {
  @Override
  protected Storage storage() {
    return LocalStorage.INSTANCE;
  }

  @Override
  protected String root() {
    return folder + "/";
  }

  @Test
  void aBigFileReadsWholeAndFailsByNameOnceItShrinks() throws IOException {
    byte[] content = new byte[20 << 20];
    new Random(1).nextBytes(content);
    Path path = Files.write(folder.resolve("big.bin"), content);
    FileBytes bytes = storage().open(file(path.getFileName().toString()));
    assertThat(Arrays.mismatch(bytes.stream(0, 0).readAllBytes(), content)).isEqualTo(-1);
    assertThat(bytes.stream(7, 8).read()).isEqualTo(content[7] & 0xff);

    Files.write(path, new byte[1]);
    assertThatThrownBy(() -> bytes.stream(1 << 20, 0).read())
        .isInstanceOf(EsqlfedException.class)
        .hasMessageContaining("big.bin");
    bytes.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReplacementOfTheSameSizeAndTimeIsAnotherVersion(boolean inPlace) throws IOException {
    Path path = Files.write(folder.resolve("a"), new byte[1 << 20]);
    StoredFile listed = (StoredFile) list("").get("a");
    assertThat(storage().find(listed.path())).contains(listed);

    try (FileBytes bytes = storage().open(listed)) {
      assertThat(bytes.stream(0, 1).read()).isZero();
      replaceKeepingTime(path, inPlace);

      assertThat(list("").get("a")).isNotEqualTo(listed);
      assertThatThrownBy(() -> bytes.stream(1, 2).read()).hasMessageStartingWith(path + " changed");
    }
    assertThatThrownBy(() -> readAll(listed)).hasMessageStartingWith(path + " changed");
  }

  @Test
  void aFileThatIsEmptiedDuringAReadFailsByName() throws IOException {
    byte[] content = new byte[16 << 20];
    for (int round = 0; round < 20; round++) {
      Path path = Files.write(folder.resolve("a"), content);
      try (FileBytes bytes = storage().open(file(path.getFileName().toString()));
          FileChannel writer = FileChannel.open(path, StandardOpenOption.WRITE)) {
        var started = new CompletableFuture<Boolean>();
        CompletableFuture<Throwable> failure =
            CompletableFuture.supplyAsync(
                () ->
                    catchThrowable(
                        () -> {
                          while (true) {
                            bytes.stream(0, 0).readNBytes(content, 0, content.length);
                            started.complete(true);
                          }
                        }));
        CompletableFuture.anyOf(started, failure).join();
        writer.truncate(0);

        assertThat(failure.join()).hasMessageStartingWith(path + " changed");
      }
    }
  }

  @Test
  void aCopyOfTheListedFileOnAnotherMachineIsRead() throws IOException {
    write("a", random(10));
    StoredFile here = (StoredFile) list("").get("a");
    var there = new StoredFile(here.path(), 10, here.modifiedNanos(), "elsewhere:1:2");

    try (FileBytes bytes = new LocalStorage(LocalStorage.INSTANCE.process() + 1).open(there)) {
      assertThat(bytes.stream(0, 10).readAllBytes()).isEqualTo(random(10));
    }
    assertThatThrownBy(() -> readAll(there)).hasMessageContaining("changed");
  }

  private void replaceKeepingTime(Path path, boolean inPlace) throws IOException {
    FileTime modified = Files.getLastModifiedTime(path);
    Object changed = Files.getAttribute(path, "unix:ctime");
    Path target = inPlace ? path : folder.resolve("b");
    // The file system's clock may tick only every few milliseconds.
    do {
      Files.setLastModifiedTime(Files.write(target, random(1 << 20)), modified);
    } while (Files.getAttribute(target, "unix:ctime").equals(changed));
    Files.move(target, path, StandardCopyOption.REPLACE_EXISTING);
  }

  @Test
  void readsANameWithAColon() throws IOException {
    write("10:30.csv", random(4));

    assertThat(readAll((StoredFile) list("").get("10:30.csv"))).isEqualTo(random(4));
  }

  @ParameterizedTest
  @ValueSource(strings = {"file:", "file://", "FILE://localhost"})
  void aFileUriIsItsPath(String scheme) {
    assertThat(storage().qualify(scheme + root() + "a%20b")).isEqualTo(root() + "a%20b");
  }

  @Test
  void followsLinksButNotInCircles() throws IOException {
    write("real/a", new byte[2]);
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("real"));
    Files.createSymbolicLink(folder.resolve("real/up"), folder);

    assertThat(list("")).containsOnlyKeys("real/", "link/");
    assertThat(list("link/")).containsOnlyKeys("link/a");
  }

  @Test
  void aFolderWhoseNameDoesNotDecodeIsNotTakenForEmpty() throws Exception {
    new ProcessBuilder("sh", "-c", "mkdir \"$(printf 'caf\\351')\"")
        .directory(folder.toFile())
        .start()
        .waitFor();
    Set<String> listed = list("").keySet();
    assumeFalse(listed.isEmpty(), "this file system refuses such names");

    assertThatThrownBy(() -> list(listed.iterator().next())).hasMessageContaining("encoding");
  }

  @Test
  void aLinkToNothingFailsWhenRead() throws IOException {
    Files.createSymbolicLink(folder.resolve("a"), folder.resolve("gone"));

    assertThatThrownBy(() -> readAll((StoredFile) list("").get("a")))
        .hasMessageContaining(root() + "a");
  }
}
