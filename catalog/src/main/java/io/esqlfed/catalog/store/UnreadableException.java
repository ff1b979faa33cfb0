package io.esqlfed.catalog.store;

import io.esqlfed.EsqlfedException;
import org.jspecify.annotations.Nullable;

/** Reports that a definition's file exists, but is damaged or was made by a newer release. */
public final class UnreadableException extends EsqlfedException {
  private static final long serialVersionUID = 1L;

  private final boolean newer;
  private final @Nullable String dataSource;

  private UnreadableException(String message, boolean newer, @Nullable String dataSource) {
    super(message);
    this.newer = newer;
    this.dataSource = dataSource;
  }

  static UnreadableException damaged(String what, String file, String reason) {
    return new UnreadableException(
        "The definition of %s is damaged; drop it and define it again. In %s: %s"
            .formatted(what, file, reason),
        false,
        null);
  }

  /** The data source is the one that the file names, or null if it names none. */
  static UnreadableException newer(
      String what, String file, String reason, @Nullable String dataSource) {
    return new UnreadableException(
        "The %s was made by a newer esqlfed, unless its file was edited. Upgrade esqlfed to use or change it. This release cannot read %s: %s"
            .formatted(what, file, reason),
        true,
        dataSource);
  }

  /** Returns the error for a data source that cannot be dropped because of this dataset. */
  UnreadableException blockingDrop(String name) {
    return new UnreadableException(
        "Data source '%s' cannot be dropped while a dataset may need it. %s"
            .formatted(name, getMessage()),
        newer,
        dataSource);
  }

  public boolean isNewer() {
    return newer;
  }

  /** Returns false only if the file names another data source. */
  public boolean mayBeIn(String name) {
    return dataSource == null || dataSource.equals(name);
  }
}
