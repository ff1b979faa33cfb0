package io.esqlfed.catalog.store;

import io.esqlfed.storage.HadoopStorage;
import io.esqlfed.storage.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIOException;

/** On any Hadoop file system, reached with the cluster's own configuration. */
record HadoopFolder(HadoopStorage storage, String folder) implements Folder {
  /** From Hadoop 3.4.2, the option and the capability by which S3A sends If-None-Match. */
  private static final String CONDITIONAL_CREATE = "fs.option.create.conditional.overwrite";

  @Override
  public String path(String file) {
    return folder + "/" + file;
  }

  @Override
  public List<String> list() {
    return storage.call(
        folder,
        (fs, path) -> {
          try {
            return Arrays.stream(fs.listStatus(path))
                .filter(FileStatus::isFile)
                .map(FileStatus::getPath)
                .map(Path::getName)
                .toList();
          } catch (FileNotFoundException e) {
            return List.of();
          }
        });
  }

  @Override
  public Optional<byte[]> read(String file) {
    return storage.call(path(file), HadoopFolder::read);
  }

  private static Optional<byte[]> read(FileSystem fs, Path path) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try (InputStream in = fs.open(path)) {
        return Optional.of(in.readAllBytes());
      } catch (FileNotFoundException e) {
        return Optional.empty();
      } catch (PathIOException e) {
        // How S3A reports an object that was replaced between its HEAD and its GET.
        if (attempt == READ_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  @Override
  public void write(String file, byte[] content) {
    store(file, content, true);
  }

  @Override
  public void create(String file, byte[] content) {
    store(file, content, false);
  }

  private void store(String file, byte[] content, boolean overwrite) {
    storage.call(
        path(file),
        (fs, path) -> {
          if (!Location.parse(folder).isS3()) {
            writeAndRename(fs, path, content, overwrite);
          } else if (overwrite || !putIfAbsent(fs, path, content)) {
            put(fs.create(path, overwrite), content);
          }
          return path;
        });
  }

  /** False if the client or the store has no conditional PUT. */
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
      // S3A's name for the status 501. The class may be absent, so it is known by name.
      if (e.getClass().getSimpleName().equals("AWSUnsupportedFeatureException")) {
        return false;
      }
      throw e;
    }
  }

  /** One PUT, sent on closing. A failed write must not be closed, or its part is sent. */
  private static void put(OutputStream out, byte[] content) throws IOException {
    out.write(content);
    out.close();
  }

  private static void writeAndRename(FileSystem fs, Path path, byte[] content, boolean overwrite)
      throws IOException {
    Path temporary = new Path(path.getParent(), Folder.temporaryName());
    try (OutputStream out = fs.create(temporary, false)) {
      out.write(content);
    }
    // On HDFS this is the atomic rename that FileContext makes; it also serves file systems that
    // have no FileContext binding.
    FileUtil.rename(
        fs, temporary, path, overwrite ? Options.Rename.OVERWRITE : Options.Rename.NONE);
  }

  @Override
  public void delete(String file) {
    storage.call(path(file), (fs, path) -> fs.delete(path, false));
  }
}
