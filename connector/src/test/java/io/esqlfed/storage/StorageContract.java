package io.esqlfed.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what every store must do. A subclass gives each test an empty folder on one store. */
public abstract class StorageContract {
  protected abstract Storage storage();

  /** Returns the test's folder, qualified and ending in a slash. */
  protected abstract String root();

  /** Creates or replaces a file, in such a way that the store can detect the change. */
  protected abstract void write(String name, byte[] content) throws IOException;

  protected abstract void delete(String name) throws IOException;

  @Test
  void findsFilesAndFoldersAndNothingElse() throws IOException {
    write("d/a.csv", new byte[3]);

    assertThat(file("d/a.csv"))
        .extracting(StoredFile::path, StoredFile::length)
        .containsExactly(root() + "d/a.csv", 3L);
    assertThat(storage().find(root() + "d")).contains(new Entry.Folder(root() + "d/"));
    assertThat(storage().find(root() + "d/a")).isEmpty();
    assertThat(storage().find(root() + "d/a.csv/b")).isEmpty();
  }

  @Test
  void qualifiesEachFormOfAPathAlike() {
    assertThat(storage().qualify(root() + "d/./x/../a.csv")).isEqualTo(root() + "d/a.csv");
    assertThat(storage().qualify(root() + "d/")).isEqualTo(root() + "d");
  }

  @Test
  void listsOneLevel() throws IOException {
    for (String name : List.of("a", "d/b", "d/e/c")) {
      write(name, new byte[1]);
    }

    assertThat(list("")).containsOnlyKeys("a", "d/");
    assertThat(list("d/")).containsOnlyKeys("d/b", "d/e/");
    assertThat(list("missing/")).isEmpty();
    assertThat(list("a/")).isEmpty();
  }

  @Test
  void stopsListingWhenAsked() throws IOException {
    write("a", new byte[1]);
    write("b", new byte[1]);
    List<Entry> seen = new ArrayList<>();

    storage().list(root(), entry -> !seen.add(entry));

    assertThat(seen).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b", "a%20b", "100%", "c++", "é€", "a#b", "x[1],{2}", "k=v&w"})
  void decodesNothingInAName(String name) throws IOException {
    String path = name + "/" + name;
    write(path, name.getBytes(UTF_8));

    assertThat(list(name + "/")).containsOnlyKeys(path);
    assertThat(readAll((StoredFile) list(name + "/").get(path))).asString(UTF_8).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({"0, 3000000", "0, 0", "70000, 70010", "2999999, 9000000", "3000000, 3000000"})
  void streamsToTheEndWhateverEndWasExpected(int start, int expectedEnd) throws IOException {
    byte[] content = random(3_000_000);
    write("a", content);

    try (FileBytes bytes = storage().open(file("a"));
        InputStream stream = bytes.stream(start, expectedEnd)) {
      assertThat(ByteBuffer.wrap(stream.readAllBytes()))
          .isEqualTo(ByteBuffer.wrap(content, start, content.length - start));
    }
  }

  @Test
  void readsRangesInTheOrderGiven() throws IOException {
    byte[] content = random(500_000);
    write("a", content);
    List<ByteRange> ranges =
        List.of(
            new ByteRange(499_990, 500_000),
            new ByteRange(0, 10),
            new ByteRange(5, 300_000),
            new ByteRange(7, 7));

    try (FileBytes bytes = storage().open(file("a"))) {
      bytes.prefetch(ranges.subList(0, 2));
      assertThat(bytes.read(ranges))
          .isEqualTo(
              ranges.stream()
                  .map(range -> ByteBuffer.wrap(content, (int) range.start(), (int) range.length()))
                  .toList());
      assertThatThrownBy(() -> bytes.read(List.of(new ByteRange(1, 500_001))))
          .isInstanceOf(EOFException.class);
    }
  }

  @Test
  void readsAfterTheTripToAnExecutor() throws IOException {
    write("a", random(10));
    StoredFile listed = SerializationUtils.clone((StoredFile) list("").get("a"));

    try (FileBytes bytes = SerializationUtils.clone(storage()).open(listed)) {
      assertThat(bytes.stream(0, 10).readAllBytes()).isEqualTo(random(10));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 10, 20})
  void aReplacedFileFailsByName(int newLength) throws IOException {
    write("a", random(10));
    var listed = (StoredFile) list("").get("a");
    write("a", new byte[newLength]);

    assertThatThrownBy(() -> readAll(listed))
        .isInstanceOf(EsqlfedException.class)
        .hasMessageStartingWith(root() + "a changed");
  }

  @Test
  void aFileReplacedWhileItIsReadFailsByName() throws IOException {
    write("a", random(300_000));
    StoredFile listed = file("a");

    assertThatThrownBy(
            () -> {
              try (FileBytes bytes = storage().open(listed)) {
                bytes.read(List.of(new ByteRange(0, 10)));
                write("a", new byte[300_000]);
                bytes.read(List.of(new ByteRange(200_000, 200_010)));
              }
            })
        .hasMessageStartingWith(root() + "a changed");
  }

  @Test
  void aDeletedFileFailsByName() throws IOException {
    write("a", random(10));
    StoredFile listed = file("a");
    delete("a");

    assertThatThrownBy(() -> readAll(listed))
        .isInstanceOf(EsqlfedException.class)
        .hasMessageStartingWith(root() + "a was deleted");
  }

  @Test
  void aSmallFileIsWrittenReadReplacedAndDeleted() {
    String path = root() + "state/a";
    assertThat(storage().read(path)).isEmpty();

    storage().write(path, new byte[] {1}, /* overwrite= */ false);
    assertThatThrownBy(() -> storage().write(path, new byte[] {2}, /* overwrite= */ false))
        .hasMessageContaining("state/a");
    assertThat(storage().read(path).orElseThrow()).containsExactly(1);

    storage().write(path, new byte[] {3, 4}, /* overwrite= */ true);
    assertThat(storage().read(path).orElseThrow()).containsExactly(3, 4);
    assertThat(storage().fileNames(root() + "state/"))
        .contains("a")
        .noneMatch(name -> name.endsWith(".tmp"));

    storage().delete(path);
    storage().delete(path);
    assertThat(storage().read(path)).isEmpty();
  }

  protected final StoredFile file(String name) {
    return (StoredFile) storage().find(root() + name).orElseThrow();
  }

  protected final Map<String, Entry> list(String folder) {
    Map<String, Entry> entries = new HashMap<>();
    storage()
        .list(
            root() + folder,
            entry -> entries.put(entry.path().substring(root().length()), entry) == null);
    return entries;
  }

  protected final byte[] readAll(StoredFile file) throws IOException {
    try (FileBytes bytes = storage().open(file)) {
      return bytes.stream(0, file.length()).readAllBytes();
    }
  }

  protected static byte[] random(int length) {
    byte[] content = new byte[length];
    new Random(length).nextBytes(content);
    return content;
  }
}
