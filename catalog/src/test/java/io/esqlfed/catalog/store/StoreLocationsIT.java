package io.esqlfed.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import io.esqlfed.catalog.AtOnce;
import io.esqlfed.catalog.ChildJvm;
import io.esqlfed.catalog.source.Author;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.S3Gate;
import io.esqlfed.storage.S3Server;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.hadoop.HadoopStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.util.VersionUtil;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that the store's guarantees hold on each kind of file system. */
class StoreLocationsIT {
  private static final int WRITERS = 3;
  private static final int WRITES = 15;

  private final S3Server s3 = S3Server.shared();

  @TempDir Path folder;

  /** viewfs stands for the Hadoop file systems on which a write ends in a rename. */
  private String location(String kind) {
    return switch (kind) {
      case "s3" -> "s3://" + s3.newBucket() + "/esqlfed";
      case "viewfs" -> "viewfs://test/mount/esqlfed/";
      default -> folder + "/store";
    };
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>(s3.hadoopSettings());
    settings.put("fs.viewfs.mounttable.test.link./mount", folder.toUri().toString());
    return settings;
  }

  private Configuration hadoop() {
    Configuration hadoop = new Configuration();
    settings().forEach(hadoop::set);
    return hadoop;
  }

  private Definitions open(String location) {
    return new Definitions(location, null, hadoop());
  }

  private ChildJvm start(Class<?> program, String location) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(program.getName(), location));
    settings().forEach((key, value) -> arguments.add(key + "=" + value));
    return new ChildJvm(
        ChildJvm.ownClasspath(), arguments, Map.of(), Files.createTempFile(folder, "log", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"disk", "s3", "viewfs"})
  void createsReplacesRenamesAndDeletes(String kind) {
    Definitions store = open(location(kind));
    String awkward = ".é%20[a]{b}+c=d;e&f";
    assertThat(store.datasets().readable()).isEmpty();

    store.putDataset("first", Rewriter.version(1));
    store.putDataset("first", Rewriter.version(2));
    store.moveDataset("first", awkward, "default");
    assertThat(store.datasets().readable()).isEqualTo(Map.of(awkward, Rewriter.version(2)));

    store.deleteDatasets(List.of(awkward));
    assertThat(store.findDataset(awkward)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"disk", "s3"})
  void writersAtOnceNeverShowAReaderPartOfADefinition(String kind) {
    String location = location(kind);
    Definitions store = open(location);
    store.putDataset(Rewriter.NAME, Rewriter.version(0));

    CompletableFuture<Void> writers =
        CompletableFuture.allOf(
            IntStream.range(0, WRITERS)
                .mapToObj(
                    writer ->
                        CompletableFuture.runAsync(
                            () -> rewrite(location, writer), work -> new Thread(work).start()))
                .toArray(CompletableFuture<?>[]::new));
    while (!writers.isDone()) {
      assertThat(Rewriter.storedVersion(store)).isBetween(0, WRITERS * WRITES);
    }
    writers.join();

    assertThat(Rewriter.storedVersion(store))
        .as("some writer's last")
        .isIn(WRITES, 2 * WRITES, 3 * WRITES);
  }

  private void rewrite(String location, int writer) {
    Definitions store = open(location);
    for (int i = 1; i <= WRITES; i++) {
      store.putDataset(Rewriter.NAME, Rewriter.version(writer * WRITES + i));
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"disk", "s3"})
  void aKilledWriterLeavesAWholeDefinitionAndNoLastingLock(String kind) throws Exception {
    String location = location(kind);
    Definitions store = new Definitions(location, null, hadoop(), Duration.ofSeconds(2));

    for (int round = 0; round < 3; round++) {
      store.putDataset(Rewriter.NAME, Rewriter.version(0));
      try (var writer = start(Rewriter.class, location)) {
        while (Rewriter.storedVersion(store) < 5) {
          writer.assertRunning();
        }
        writer.kill();
      }

      assertThat(Rewriter.storedVersion(store)).isGreaterThanOrEqualTo(5);
      assertThat(store.datasets().readable()).containsOnlyKeys(Rewriter.NAME);
      assertThat(store.datasets().unreadable()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"disk", "s3", "viewfs"})
  void oneCreateOfANameSucceeds(String kind) {
    String location = location(kind);
    Queue<Integer> winners = new ConcurrentLinkedQueue<>();

    List<Throwable> failures =
        AtOnce.failures(
            WRITERS,
            writer -> {
              open(location).createDataset(Rewriter.NAME, Rewriter.version(writer));
              winners.add(writer);
            });

    assertThat(failures).hasOnlyElementsOfType(NameTakenException.class);
    assertThat(winners).containsExactly(Rewriter.storedVersion(open(location)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"disk", "s3", "viewfs"})
  void aDatasetIsNotLeftWithoutItsDataSource(String kind) {
    String location = location(kind);
    Definitions store = open(location);
    for (int round = 0; round < 15; round++) {
      String name = "n" + round;
      store.putDataSource(name, Json.object().put("type", "s3"), Author.DRIVER);
      var dataset = DatasetDefinition.of(Map.of("data_source", name, "resource", "/a.csv"));
      List<Runnable> changes =
          List.of(
              () -> open(location).putDataset(name, dataset),
              () -> open(location).deleteDataSources(List.of(name)));

      assertThat(AtOnce.failures(2, writer -> changes.get(writer).run()))
          .singleElement()
          .isInstanceOfAny(InUseException.class, UnknownNameException.class);
      assertThat(store.findDataset(name).isPresent()).isEqualTo(store.hasDataSource(name));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"disk", "s3", "viewfs"})
  void processesLoseNoUpdate(String kind) throws Exception {
    String location = location(kind);
    Definitions store = open(location);
    int own = 0;
    try (var first = start(Incrementer.class, location);
        var second = start(Incrementer.class, location)) {
      for (; first.isRunning() || second.isRunning(); own++) {
        Incrementer.increment(store);
      }
      first.awaitSuccess();
      second.awaitSuccess();
    }

    assertThat(Incrementer.count(store)).isEqualTo(own + 2 * Incrementer.TIMES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"disk", "s3", "viewfs"})
  void theStoreItselfRefusesToCreateAFileTwice(String kind) {
    String location = location(kind).replaceFirst("/$", "");
    Storage storage = HadoopStorage.of(hadoop(), (String) null);
    String path = storage.qualify(location + "/a");
    storage.write(path, new byte[] {1}, /* overwrite= */ false);

    assertThatThrownBy(() -> storage.write(path, new byte[] {2}, /* overwrite= */ false))
        .isInstanceOf(EsqlfedException.class);
    assertThat(storage.read(path).orElseThrow()).containsExactly(1);
  }

  /** Decides what happens to the first PUT of the dataset {@code a}, just before it reaches S3. */
  private void onFirstPut(Supplier<S3Gate.Outcome> outcome) {
    AtomicBoolean seen = new AtomicBoolean();
    s3.gate()
        .decide(
            request ->
                request.kind() == S3Gate.Kind.WRITE
                        && request.key().endsWith("/a.json")
                        && !seen.getAndSet(true)
                    ? outcome.get()
                    : S3Gate.Transit.PASS);
  }

  static boolean hasConditionalPut() {
    return VersionUtil.compareVersions(VersionInfo.getVersion(), "3.4.2") >= 0;
  }

  @Test
  @EnabledIf("hasConditionalPut")
  void aCreateOnS3YieldsToAWriterThatTookNoLock() {
    String bucket = s3.newBucket();
    Definitions store = open("s3://" + bucket + "/esqlfed");
    onFirstPut(
        () -> {
          s3.put(bucket, "esqlfed/datasets/a.json", "{\"format_version\": 1, \"resource\": \"b\"}");
          return S3Gate.Transit.PASS;
        });

    assertThatThrownBy(() -> store.createDataset("a", Rewriter.version(1)))
        .isInstanceOf(NameTakenException.class);
    assertThat(store.dataset("a").resource()).isEqualTo("b");
  }

  @Test
  @EnabledIf("hasConditionalPut")
  void aCreateWorksOnAStoreWithoutConditionalPuts() {
    Definitions store = open(location("s3"));
    onFirstPut(() -> new S3Gate.ErrorResponse(501, "NotImplemented"));

    store.createDataset("a", Rewriter.version(1));

    assertThat(store.dataset("a")).isEqualTo(Rewriter.version(1));
  }

  @Test
  void aCreateWhoseResponseIsLostSucceeds() throws IOException {
    String bucket = s3.newBucket();
    Definitions store = open("s3://" + bucket + "/esqlfed");
    open(location("disk")).createDataset("a", Rewriter.version(1));
    byte[] content = Files.readAllBytes(Path.of(location("disk"), "datasets/a.json"));
    onFirstPut(
        () -> {
          s3.put(bucket, "esqlfed/datasets/a.json", content);
          return S3Gate.Transit.DROP_CONNECTION;
        });

    store.createDataset("a", Rewriter.version(1));

    assertThat(store.dataset("a")).isEqualTo(Rewriter.version(1));
  }

  @Test
  void aReaderAsksOnlyForItsDefinitionEvenWhileTheLockIsHeld() {
    String location = location("s3");
    Definitions writer = open(location);
    writer.putDataset("a", Rewriter.version(1));
    try (var unused = writer.lock()) {
      s3.gate().clearCounts();

      assertThat(open(location).dataset("a")).isEqualTo(Rewriter.version(1));
      assertThat(s3.gate().requests())
          .extracting(request -> request.kind() + " " + request.key())
          .containsExactly("HEAD esqlfed/datasets/a.json", "GET esqlfed/datasets/a.json");
    }
  }

  @Test
  void aRenameThatIsInterruptedLeavesBothNames() {
    Definitions store = open(location("s3"));
    store.putDataset("old", Rewriter.version(1));
    s3.gate()
        .decide(
            request ->
                request.kind() == S3Gate.Kind.WRITE && request.key().endsWith("old.json")
                    ? new S3Gate.ErrorResponse(403, "AccessDenied")
                    : S3Gate.Transit.PASS);

    assertThatThrownBy(() -> store.moveDataset("old", "new", "default"))
        .isInstanceOf(EsqlfedException.class)
        .hasMessageContaining("old.json");
    assertThat(store.datasets().readable()).containsOnlyKeys("old", "new");
  }

  @Test
  void aMissingBucketIsNotAnEmptyCatalog() {
    assertThatThrownBy(() -> open("s3://absent/esqlfed").datasets())
        .hasMessageContaining("No such bucket");
  }
}
