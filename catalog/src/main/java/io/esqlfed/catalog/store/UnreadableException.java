package io.esqlfed.catalog.store;

import io.esqlfed.EsqlfedException;
import org.jspecify.annotations.Nullable;

/** A definition's file is there, but it is damaged or was made by a newer release. */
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

  /**
   * @param dataSource the one that the file names, if any
   */
  static UnreadableException newer(
      String what, String file, String reason, @Nullable String dataSource) {
    return new UnreadableException(
        "The %s was made by a newer esqlfed, unless its file was edited. Upgrade esqlfed to use or change it. This release cannot read %s: %s"
            .formatted(what, file, reason),
        true,
        dataSource);
  }

  /** This newer dataset, as the reason why a data source stays. */
  UnreadableException keeping(String name) {
    return new UnreadableException(
        "Data source '%s' cannot be dropped while a dataset may need it. %s"
            .formatted(name, getMessage()),
        newer,
        dataSource);
  }

  public boolean isNewer() {
    return newer;
  }

  /** False only when the file names another data source. */
  public boolean mayBeIn(String name) {
    return dataSource == null || dataSource.equals(name);
  }
}
