package io.esqlfed.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.storage.S3Gate.Kind;
import io.esqlfed.storage.S3Gate.Transit;
import io.esqlfed.storage.hadoop.HadoopStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class S3StorageIT extends StorageContract {
  private static final S3Server S3 = S3Server.shared();
  private static final String BUCKET = S3.newBucket();
  private static final Storage STORAGE = HadoopStorage.of(S3.configuration(), (String) null);
  private static final AtomicInteger FOLDERS = new AtomicInteger();

  private final S3Gate gate = S3.gate();
  private final String prefix = "t" + FOLDERS.incrementAndGet() + "/";

  @Override
  protected Storage storage() {
    return STORAGE;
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

  @AfterEach
  void resetGate() {
    gate.reset();
  }

  @Test
  void listsATreeInKeyOrderWithoutFolderMarkers() {
    List<String> names = List.of("a-b", "a/10:30", "a/x/y", "b");
    names.forEach(name -> write(name, new byte[1]));
    write("a/empty/", new byte[0]);
    List<String> paths = new ArrayList<>();

    storage().listTree(root(), entry -> paths.add(entry.path().substring(root().length())));

    assertThat(paths).isEqualTo(names);
    assertThat(gate.keys(Kind.LIST)).hasSize(1);
  }

  @Test
  void aFileFromATreeListingTakesOneGetAndNoHead() throws IOException {
    write("d/a", random(200_000));
    List<Entry> entries = new ArrayList<>();
    storage().listTree(root(), entries::add);
    gate.clearCounts();

    assertThat(readAll(SerializationUtils.clone((StoredFile) entries.get(0))))
        .isEqualTo(random(200_000));
    assertThat(gate.requests()).extracting(S3Gate.Request::kind).containsExactly(Kind.GET);
  }

  @Test
  void fetchesJustTheRangeAskedFor() throws IOException {
    write("a", random(1_000_000));

    try (FileBytes bytes = storage().open(file("a"))) {
      bytes.read(List.of(new ByteRange(500_000, 500_100)));
    }

    assertThat(gate.bytesFetched()).isEqualTo(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SLOW_DOWN", "DROP_CONNECTION", "TRUNCATE_BODY"})
  void outlastsThreeFaultsInARowOnEveryRequest(String name) throws IOException {
    write("d/a", random(100_000));
    S3Gate.Outcome fault =
        name.equals("SLOW_DOWN") ? S3Gate.Outcome.SLOW_DOWN : Transit.valueOf(name);
    var count = new AtomicInteger();
    gate.decide(request -> count.incrementAndGet() % 4 == 0 ? Transit.PASS : fault);

    assertThat(readAll((StoredFile) list("d/").get("d/a"))).isEqualTo(random(100_000));
    assertThat(count).hasValueBetween(8, 12);
  }

  @Test
  void theClustersSettingsTravelInAFewKilobytes() {
    assertThat(SerializationUtils.serialize(storage())).hasSizeLessThan(3_000);
    assertThat(storage() + storage().identity()).doesNotContain(S3Server.MAIN.secretKey());
  }
}
