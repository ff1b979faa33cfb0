package io.esqlfed.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.storage.StoredFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KnownFilesTest {
  private final KnownFiles known = new KnownFiles();

  private void deliver(StoredFile file) {
    known.add(new LogEntry(1, 0L, List.of(file)));
  }

  @Test
  void itAgreesWithAMapAsItGrows() {
    var random = new Random(1);
    Map<String, StoredFile> delivered = new HashMap<>();
    for (int i = 0; i < 30_000; i++) {
      var file =
          new StoredFile("/in/" + random.nextInt(10_000), random.nextInt(2), random.nextInt(2));
      StoredFile earlier = delivered.put(file.path(), file);

      assertThat(known.stateOf(file))
          .isEqualTo(
              earlier == null
                  ? KnownFiles.FileState.NEW
                  : earlier.equals(file)
                      ? KnownFiles.FileState.UNCHANGED
                      : KnownFiles.FileState.CHANGED);
      deliver(file);
    }
  }

  @Test
  void anObjectIsKnownByItsContentUnderAnySchemeOfS3() {
    deliver(new StoredFile("s3://b/a", 5, 1, "\"x\""));

    assertThat(known.stateOf(new StoredFile("s3a://b/a", 5, 2, "x")))
        .isEqualTo(KnownFiles.FileState.UNCHANGED);
    assertThat(known.stateOf(new StoredFile("s3://b/a", 5, 1, "\"y\"")))
        .isEqualTo(KnownFiles.FileState.CHANGED);
  }
}
