package io.esqlfed.storage.s3;

import io.esqlfed.storage.StoredFile;
import java.lang.reflect.Constructor;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Rebuilds the status that S3A listed a file with. Given it, S3A sends no HEAD and asks for that
 * exact version. The class is found by name, since it may be absent, or shaded as on Databricks.
 */
public record S3AStatus(Constructor<? extends FileStatus> constructor) {
  /** Returns nothing unless S3A is what opens this file system's files. */
  public static Optional<S3AStatus> of(FileSystem fileSystem) {
    try {
      Class<?> opener =
          fileSystem.getClass().getMethod("open", Path.class, int.class).getDeclaringClass();
      if (!opener.getSimpleName().equals("S3AFileSystem")) {
        return Optional.empty();
      }
      Class<? extends FileStatus> status =
          Class.forName(opener.getPackageName() + ".S3AFileStatus", true, opener.getClassLoader())
              .asSubclass(FileStatus.class);
      Class<?>[] parameters = {
        long.class, long.class, Path.class, long.class, String.class, String.class, String.class
      };
      return Optional.of(new S3AStatus(status.getConstructor(parameters)));
    } catch (ReflectiveOperationException vendorsOwn) {
      return Optional.empty();
    }
  }

  public FileStatus rebuild(StoredFile file, Path path) {
    long modified = TimeUnit.NANOSECONDS.toMillis(file.modifiedNanos());
    try {
      // A read uses neither the block size, nor the owner, nor the version ID.
      return constructor.newInstance(file.length(), modified, path, 0L, null, file.etag(), null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot make S3A's status of " + path, e);
    }
  }
}
