package io.esqlfed.storage.hadoop;

import io.esqlfed.storage.Entry;
import io.esqlfed.storage.StoredFile;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Converts Hadoop's paths and statuses to the connector's. */
final class HadoopEntries {
  /** {@code EtagSource.getEtag} came with Hadoop 3.3.5. Older S3A has {@code getETag}. */
  private static final ClassValue<Optional<Method>> ETAG =
      new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> status) {
          return Stream.of(status.getMethods())
              .filter(method -> method.getName().equalsIgnoreCase("getEtag"))
              .filter(method -> Modifier.isPublic(method.getDeclaringClass().getModifiers()))
              .findFirst();
        }
      };

  private HadoopEntries() {}

  static String text(Path path) {
    URI uri = path.toUri();
    return uri.getScheme()
        + "://"
        + Objects.requireNonNullElse(uri.getAuthority(), "")
        + uri.getPath();
  }

  static Entry of(FileStatus status) {
    String path = text(status.getPath());
    if (status.isDirectory()) {
      return new Entry.Folder(path.endsWith("/") ? path : path + "/");
    }
    long modified = TimeUnit.MILLISECONDS.toNanos(status.getModificationTime());
    return new StoredFile(path, status.getLen(), modified, etag(status));
  }

  private static @Nullable String etag(FileStatus status) {
    Optional<Method> getter = ETAG.get(status.getClass());
    try {
      String etag = getter.isEmpty() ? null : (String) getter.get().invoke(status);
      return etag == null || etag.isEmpty() ? null : etag;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot read the ETag of " + status.getPath(), e);
    }
  }
}
