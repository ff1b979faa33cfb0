package io.esqlfed.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.storage.hadoop.HadoopStorage;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the storage contract on an object store that is not read through S3A's own calls. */
class OtherObjectStoreIT extends StorageContract {
  private static final S3Server S3 = S3Server.shared();
  private static final String BUCKET = S3.newBucket();
  private static final AtomicInteger FOLDERS = new AtomicInteger();

  private final String prefix = "t" + FOLDERS.incrementAndGet() + "/";

  @Override
  protected Storage storage() {
    Configuration conf = S3.configuration();
    conf.set("fs.s3.impl", OtherObjectStore.class.getName());
    return HadoopStorage.of(conf, (String) null);
  }

  @Override
  protected String root() {
    return "s3://" + BUCKET + "/" + prefix;
  }

  @Override
  protected void write(String name, byte[] content) {
    S3.put(BUCKET, prefix + name, content);
  }

  @Override
  protected void delete(String name) {
    S3.delete(BUCKET, prefix + name);
  }

  @Override
  @ParameterizedTest
  @ValueSource(ints = {5, 20})
  void aReplacedFileFailsByName(int newLength) throws IOException {
    super.aReplacedFileFailsByName(newLength);
  }

  @Test
  void aSmallFileReplacedByOneOfItsLengthIsReadWholeAsItIsNow() throws IOException {
    write("a", new byte[10]);
    StoredFile listed = file("a");
    write("a", random(10));

    assertThat(readAll(listed)).isEqualTo(random(10));
  }

  @Test
  void aFileReadInPartsIsComparedWithItsListingAtTheEnd() {
    write("a", random(300_000));
    var older = new StoredFile(root() + "a", 300_000, 1);

    assertThatThrownBy(
            () -> {
              try (FileBytes bytes = storage().open(older)) {
                bytes.read(List.of(new ByteRange(0, 10)));
              }
            })
        .hasMessageStartingWith(root() + "a changed");
  }
}
