package io.esqlfed.storage;

import io.esqlfed.EsqlfedException;
import java.util.Locale;

/** The failures that every store words alike. */
final class StorageErrors {
  /** What was being done when a store failed. */
  enum Action {
    LISTING,
    READING,
    USING;

    String of(String path) {
      return name().toLowerCase(Locale.ROOT) + " " + path;
    }
  }

  private StorageErrors() {}

  static EsqlfedException vanished(String path) {
    return new EsqlfedException(path + " was deleted after it was listed. Run the query again.");
  }

  static EsqlfedException changed(String path) {
    return new EsqlfedException(path + " changed after it was listed. Run the query again.");
  }

  static EsqlfedException denied(Action action, String path, Throwable cause) {
    return new DeniedException("Access denied when " + action.of(path) + ".", cause);
  }

  static EsqlfedException failed(Action action, String path, Throwable cause) {
    return new EsqlfedException("Failed when " + action.of(path) + ": " + cause, cause);
  }
}
