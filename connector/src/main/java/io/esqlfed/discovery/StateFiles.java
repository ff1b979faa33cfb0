package io.esqlfed.discovery;

import io.esqlfed.storage.StoredFile;
import java.util.regex.Pattern;

/**
 * Recognises the files of a checkpoint, a {@code schema_location} or an index, which may lie among
 * the data.
 */
public final class StateFiles {
  private static final String LAYOUT =
      "schema-\\d{6}\\.json|pending-[^/]+\\.json\\.gz|metadata|sources/[^/]+/keys\\.json|(offsets|commits|sources/[^/]+)/[^/]*\\d(\\.json\\.gz)?|state/\\d+/(\\d+|_metadata)/.+"
          + "|segment-v\\d+-[-0-9a-f]+\\.parquet|[^/]+\\.esqlfed-index\\.json";
  private static final Pattern BELOW_FOLDER = Pattern.compile(LAYOUT);
  private static final Pattern ANYWHERE = Pattern.compile("/(" + LAYOUT + ")$");

  private StateFiles() {}

  /** Only the state's own files count, since the data may lie under the same folder. */
  static boolean isUnder(String folder, StoredFile file) {
    String path = file.path();
    return path.startsWith(folder)
        && BELOW_FOLDER.matcher(path).region(folder.length(), path.length()).matches();
  }

  /** Returns whether the file would be state if its folder held any. */
  public static boolean looksLikeOne(StoredFile file) {
    return ANYWHERE.matcher(file.path()).find();
  }
}
