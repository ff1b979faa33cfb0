package io.esqlfed.storage.hadoop;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Finds the S3 keys that hold {@code //}, {@code /./} or {@code /../}. Hadoop's paths tidy these
 * away, so S3A lists such a key under a name that it does not have, or not at all.
 */
public final class IrregularKeys {
  /** Each segment with its slash, and escaped, in which form a path keeps it. */
  private static final Map<String, String> SEGMENTS =
      Map.of("/", "%2F", "./", "%2E%2F", "../", "%2E%2E%2F");

  private IrregularKeys() {}

  /** The name that Hadoop gives to what is at a qualified path. */
  public static String normalize(String path) {
    Location location = Location.parse(path);
    boolean isRegular = !location.path().contains("//") && !location.path().contains("./");
    if (isRegular || !location.isS3()) {
      return path;
    }
    return HadoopEntries.text(Client.path(location));
  }

  public static EsqlfedException refusal(String path) {
    return new EsqlfedException(
        "Cannot read %s, because Hadoop cannot address a key that holds //, /./ or /../. Rename the object."
            .formatted(path));
  }

  /** For a name that one listing gave twice. */
  public static EsqlfedException duplicateName(String path) {
    return new EsqlfedException(
        "Two objects are listed as %s. The key of one holds //, /./ or /../, which Hadoop cannot address. Rename that object."
            .formatted(path));
  }

  /**
   * S3A drops from a folder's listing whatever equals the path that it was given, as the prefix
   * {@code folder//} does once tidied. With a fragment the path has the same key and equals
   * nothing.
   */
  static Path listingAll(Path folder) {
    return new Path(URI.create(folder.toUri() + "#all"));
  }

  /** Whether a status that is not inside the listed folder came from such a key. */
  static boolean isTraceOf(FileStatus status, Path folder) {
    if (!status.getPath().equals(folder)) {
      return true;
    }
    try {
      // S3A knows that a prefix is not empty, and does not know it of the folder's own marker.
      return status.isDirectory()
          && String.valueOf(MethodUtils.invokeMethod(status, "isEmptyDirectory")).equals("FALSE");
    } catch (ReflectiveOperationException unknown) {
      return true;
    }
  }

  /** Visits the files under those three prefixes of a folder, with the prefix in their paths. */
  static boolean visit(FileSystem s3a, String folder, Storage.Visitor visitor) throws IOException {
    String uri = Client.path(Location.parse(folder)).toUri().toString().replaceFirst("/?$", "/");
    for (Map.Entry<String, String> segment : SEGMENTS.entrySet()) {
      String prefix = folder + segment.getKey();
      try {
        for (var files = s3a.listFiles(new Prefix(uri + segment.getValue()), true);
            files.hasNext(); ) {
          if (HadoopEntries.of(files.next()) instanceof StoredFile file) {
            String path = prefix + below(prefix, file.path());
            if (!visitor.visit(new StoredFile(path, file.length(), file.modifiedNanos()))) {
              return false;
            }
          }
        }
      } catch (FileNotFoundException none) {
        // No key has this prefix.
      }
    }
    return true;
  }

  /** The part of a key that follows its prefix, from the path that S3A listed it under. */
  private static String below(String prefix, String listed) {
    String tidyPrefix = StringUtils.chop(normalize(prefix + "x"));
    if (listed.startsWith(tidyPrefix)) {
      return listed.substring(tidyPrefix.length());
    }
    // S3A takes what follows a key's leading slash for a bucket's name.
    return StringUtils.removeEnd(StringUtils.substringAfter(listed, "://"), "/");
  }

  /** S3A replaces a path whose name is empty by its parent. */
  private static final class Prefix extends Path {
    private static final long serialVersionUID = 1L;

    Prefix(String uri) {
      super(URI.create(uri));
    }

    @Override
    public String getName() {
      return "prefix";
    }
  }
}
