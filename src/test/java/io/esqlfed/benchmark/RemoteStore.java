package io.esqlfed.benchmark;

import io.esqlfed.storage.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Copies sources to an S3 server on loopback, which the first copy starts and which ends with the
 * JVM.
 */
final class RemoteStore {
  static final Duration DELAY = Duration.ofMillis(20);

  private final LocalSpark spark;
  private S3Server server;

  RemoteStore(LocalSpark spark) {
    this.spark = spark;
  }

  /** Returns the source in a new bucket. */
  Source upload(Source local) throws IOException {
    if (server == null) {
      server = S3Server.start();
      server.gate().delay(DELAY);
      server.hadoopSettings().forEach(spark.session().sparkContext().hadoopConfiguration()::set);
    }
    String bucket = server.newBucket();
    server.upload(bucket, "data/", Path.of(local.folder()));
    return local.at("s3a://" + bucket + "/data");
  }
}
