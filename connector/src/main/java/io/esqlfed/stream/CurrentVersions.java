package io.esqlfed.stream;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.StoredFile;
import java.util.List;
import java.util.Optional;

/** Looks up files that were listed some time ago. */
final class CurrentVersions {
  private CurrentVersions() {}

  /** Returns each file as it is now, in the same order, without those that are gone or empty. */
  static List<StoredFile> of(DatasetContext context, List<StoredFile> files) {
    int concurrency =
        files.stream().anyMatch(StoredFile::isRemote)
            ? context.limits().maxConcurrentRequests()
            : 1;
    return Requests.map(files, concurrency, file -> context.storage().find(file.path())).stream()
        .flatMap(Optional::stream)
        .filter(StoredFile.class::isInstance)
        .map(StoredFile.class::cast)
        .filter(file -> file.length() > 0)
        .toList();
  }
}
