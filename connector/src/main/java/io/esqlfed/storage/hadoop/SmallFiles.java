package io.esqlfed.storage.hadoop;

import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIOException;

final class SmallFiles {
  /** From Hadoop 3.4.2, this option and capability make S3A send If-None-Match. */
  private static final String CONDITIONAL_CREATE = "fs.option.create.conditional.overwrite";

  /** A file is read again at most this often while writers keep replacing it. */
  private static final int READ_ATTEMPTS = 50;

  private SmallFiles() {}

  static Optional<byte[]> read(FileSystem fs, Path path) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try (InputStream in = fs.open(path)) {
        return Optional.of(in.readAllBytes());
      } catch (FileNotFoundException e) {
        return Optional.empty();
      } catch (PathIOException e) {
        // S3A reports this when an object is replaced between its HEAD and its GET.
        if (attempt == READ_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  static void write(FileSystem fs, Path path, byte[] content, boolean overwrite)
      throws IOException {
    if (!Location.parse(path.toString()).isS3()) {
      writeAndRename(fs, path, content, overwrite);
    } else if (overwrite || !putIfAbsent(fs, path, content)) {
      put(fs.create(path, overwrite), content);
    }
  }

  /** Returns false if the client or the store has no conditional PUT. */
  private static boolean putIfAbsent(FileSystem fs, Path path, byte[] content) throws IOException {
    if (!fs.hasPathCapability(path, CONDITIONAL_CREATE)) {
      return false;
    }
    try {
      FSDataOutputStreamBuilder<?, ?> builder = fs.createFile(path);
      builder.must(CONDITIONAL_CREATE, "true");
      put(builder.build(), content);
      return true;
    } catch (IOException e) {
      // S3A throws this for HTTP 501. The class may be absent, so it is recognized by name.
      if (e.getClass().getSimpleName().equals("AWSUnsupportedFeatureException")) {
        return false;
      }
      throw e;
    }
  }

  /** Closing sends the one PUT. A failed write is not closed, since that would send a part. */
  private static void put(OutputStream out, byte[] content) throws IOException {
    out.write(content);
    out.close();
  }

  private static void writeAndRename(FileSystem fs, Path path, byte[] content, boolean overwrite)
      throws IOException {
    Path temporary = new Path(path.getParent(), Storage.temporaryName());
    try (OutputStream out = fs.create(temporary, false)) {
      out.write(content);
    }
    try {
      // On HDFS this is the atomic rename that FileContext makes; it also serves file systems that
      // have no FileContext binding.
      FileUtil.rename(
          fs, temporary, path, overwrite ? Options.Rename.OVERWRITE : Options.Rename.NONE);
    } catch (IOException e) {
      fs.delete(temporary, false);
      throw e;
    }
  }
}
