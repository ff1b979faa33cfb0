package io.esqlfed.storage;

import java.io.IOException;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.apache.spark.SparkContext$;
import org.apache.spark.TaskContext;

/**
 * Stands in for a vendor's S3 client, such as EMRFS. It lists one folder per request, opens with a
 * HEAD, and returns statuses that have no ETag and cannot be serialised.
 */
public final class OtherObjectStore extends FilterFileSystem {
  /** Names the Spark local property by which such a client would choose its credentials. */
  public static final String PROPERTY = "test.user";

  /** Records each call with its path and the value of that property. */
  public static final Set<String> CALLS = ConcurrentHashMap.newKeySet();

  public OtherObjectStore() {
    super(new S3AFileSystem());
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    fs.initialize(name, conf);
    super.initialize(name, conf);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    note("open");
    return super.open(path, bufferSize);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return new OwnStatus(super.getFileStatus(path));
  }

  @Override
  public RemoteIterator<FileStatus> listStatusIterator(Path path) throws IOException {
    note("list");
    return RemoteIterators.remoteIteratorFromIterator(
        Stream.of(listStatus(path)).<FileStatus>map(OwnStatus::new).iterator());
  }

  private static void note(String call) {
    TaskContext task = TaskContext.get();
    var context = SparkContext$.MODULE$.getActive();
    if (task != null) {
      CALLS.add(call + " in a task as " + task.getLocalProperty(PROPERTY));
    } else if (context.isDefined()) {
      CALLS.add(call + " on the driver as " + context.get().getLocalProperty(PROPERTY));
    }
  }

  @SuppressWarnings({"serial", "unused"})
  private static final class OwnStatus extends FileStatus {
    private final Object unserializable = new Object();

    OwnStatus(FileStatus of) {
      super(of.getLen(), of.isDirectory(), 1, 0, of.getModificationTime(), of.getPath());
    }
  }
}
