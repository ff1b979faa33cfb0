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
 * Finds the S3 keys that hold {@code //}, {@code /./} or {@code /../}. Hadoop's paths normalize
 * these away, so S3A lists such a key under a name that it does not have, or not at all.
 */
public final class IrregularKeys {
  /** This maps each irregular segment to its escaped form, which a Hadoop path preserves. */
  private static final Map<String, String> SEGMENTS =
      Map.of("/", "%2F", "./", "%2E%2F", "../", "%2E%2E%2F");

  private IrregularKeys() {}

  /** Returns the name under which Hadoop lists a qualified path. */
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

  public static EsqlfedException duplicateName(String path) {
    return new EsqlfedException(
        "Two objects are listed as %s. The key of one holds //, /./ or /../, which Hadoop cannot address. Rename that object."
            .formatted(path));
  }

  /**
   * Returns a path whose listing drops nothing. S3A drops any entry equal to the listed path, as
   * the prefix {@code folder//} is once normalized. A fragment keeps the key but breaks the
   * equality.
   */
  static Path listingAll(Path folder) {
    return new Path(URI.create(folder.toUri() + "#all"));
  }

  /** Returns whether a status that is not inside the listed folder came from an irregular key. */
  static boolean isFromIrregularKey(FileStatus status, Path folder) {
    if (!status.getPath().equals(folder)) {
      return true;
    }
    try {
      // S3A reports a prefix as not empty, but does not know that of the folder's own marker.
      return status.isDirectory()
          && String.valueOf(MethodUtils.invokeMethod(status, "isEmptyDirectory")).equals("FALSE");
    } catch (ReflectiveOperationException unknown) {
      return true;
    }
  }

  /** Visits the files under a folder's three irregular prefixes, which stay in their paths. */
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

  /** Returns the part of a key after its prefix, given the path that S3A listed it under. */
  private static String below(String prefix, String listed) {
    String normalPrefix = StringUtils.chop(normalize(prefix + "x"));
    if (listed.startsWith(normalPrefix)) {
      return listed.substring(normalPrefix.length());
    }
    // S3A mistakes what follows a key's leading slash for a bucket's name.
    return StringUtils.removeEnd(StringUtils.substringAfter(listed, "://"), "/");
  }

  /** This path always has a name, because S3A replaces a path with an empty name by its parent. */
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
