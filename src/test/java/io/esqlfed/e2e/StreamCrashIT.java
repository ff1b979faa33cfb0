package io.esqlfed.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.catalog.ChildJvm;
import io.esqlfed.storage.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kills a streaming JVM at random moments while files land, with all of its state beside them. */
@Tag("slow")
class StreamCrashIT {
  private static final int KILLS = Integer.getInteger("esqlfed.kills", 4);
  private static final int ROWS_PER_FILE = 10;

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private final Random random = new Random(1);
  private int files;

  @Test
  void onDisk() throws Exception {
    crashRepeatedly(
        spark.path("root"),
        List.of(),
        (name, text) -> {
          Path staged = spark.write("root/in/" + name + ".tmp", text);
          assertThat(staged.toFile().renameTo(staged.resolveSibling(name).toFile())).isTrue();
        });
  }

  @Test
  void onS3() throws Exception {
    S3Server s3 = S3Server.shared();
    String bucket = s3.newBucket();
    List<String> settings =
        s3.hadoopSettings().entrySet().stream()
            .map(setting -> "-Dspark.hadoop." + setting)
            .toList();

    crashRepeatedly(
        "s3a://" + bucket, settings, (name, text) -> s3.put(bucket, "in/" + name, text));
  }

  private void crashRepeatedly(String root, List<String> settings, BiConsumer<String, String> store)
      throws Exception {
    land(store);
    for (int kill = 0; kill < KILLS; kill++) {
      long batches = batchesInSink();
      try (ChildJvm child = start(root, settings, false)) {
        while (batchesInSink() == batches) {
          child.assertRunning();
          Thread.sleep(20);
        }
        for (int more = 3 + random.nextInt(8); more > 0; more--) {
          land(store);
          Thread.sleep(random.nextInt(300));
        }
        child.assertRunning();
      }
      land(store);
    }
    try (ChildJvm child = start(root, settings, true)) {
      child.awaitSuccess();
    }

    assertThat(
            spark
                .session()
                .read()
                .schema("id int")
                .json(spark.path("sink"))
                .as(Encoders.INT())
                .collectAsList())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, files * ROWS_PER_FILE).boxed().toList());
  }

  /** Names come in no order, and every few files bring a new field. */
  private void land(BiConsumer<String, String> store) {
    int file = files++;
    store.accept(
        random.nextInt(1000) + "-" + file + ".json",
        IntStream.range(file * ROWS_PER_FILE, files * ROWS_PER_FILE)
            .mapToObj(id -> "{\"id\":%d,\"f%d\":1}\n".formatted(id, file / 4))
            .collect(Collectors.joining()));
  }

  private long batchesInSink() {
    String[] names = spark.folder().resolve("sink/_spark_metadata").toFile().list();
    return names == null ? 0 : Stream.of(names).filter(name -> !name.startsWith(".")).count();
  }

  private ChildJvm start(String root, List<String> settings, boolean ends) throws IOException {
    List<String> arguments = new ArrayList<>(settings);
    arguments.addAll(
        List.of(
            "-Dspark.sql.warehouse.dir=" + spark.path("warehouse"),
            StreamRunner.class.getName(),
            root,
            spark.path("sink"),
            Boolean.toString(ends)));
    return new ChildJvm(
        ChildJvm.ownClasspath(), arguments, Map.of(), spark.folder().resolve("log"));
  }
}
