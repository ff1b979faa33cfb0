package io.esqlfed.spark;

import io.esqlfed.EsqlfedException;
import io.esqlfed.spark.internal.CurrentQuery;
import io.esqlfed.spark.internal.CurrentQuery.Overwrite;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.StoredFile;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.SparkContext;

/** Refuses a write that would delete the files that its own query reads, before it does. */
final class OverwriteCheck {
  private OverwriteCheck() {}

  static void run(List<StoredFile> files, SparkContext spark) {
    for (Overwrite overwrite : CurrentQuery.overwrites(spark)) {
      String folder = comparable(overwrite.folder());
      for (StoredFile file : files) {
        String path = comparable(file.path());
        if (path.startsWith(folder)
            && overwrite.partitions().stream()
                .allMatch(name -> path.indexOf("/" + name + "/", folder.length() - 1) >= 0)) {
          throw new EsqlfedException(
              ("Cannot overwrite %s, because that would delete %s before the query has read it."
                      + " Write to another folder, or replace partitions with partitionBy and"
                      + " spark.sql.sources.partitionOverwriteMode=dynamic.")
                  .formatted(overwrite.folder(), file.path()));
        }
      }
    }
  }

  /** Normalises the schemes that name the same store, and ends the path with a slash. */
  private static String comparable(String path) {
    Location location = Location.parse(path);
    String scheme =
        location.isS3() ? "s3" : location.scheme().isEmpty() ? "file" : location.scheme();
    return new Location(scheme, location.authority(), StringUtils.stripEnd(location.path(), "/"))
        + "/";
  }
}
