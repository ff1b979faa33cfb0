package io.esqlfed.storage;

import com.fasterxml.jackson.databind.node.TextNode;
import io.esqlfed.EsqlfedException;
import java.util.Locale;

/** Creates the errors that have the same words for every store. */
public final class StorageErrors {
  public enum Action {
    LISTING,
    READING,
    WRITING;

    public String of(String path) {
      return name().toLowerCase(Locale.ROOT) + " " + path;
    }
  }

  private StorageErrors() {}

  public static EsqlfedException vanished(String path) {
    return new EsqlfedException(
        path + " was deleted after it was listed. Load the dataset again and rerun the query.");
  }

  public static EsqlfedException changed(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    String pattern = "**/" + name.replaceAll("[*?\\[{},]", "[$0]");
    return new EsqlfedException(
        ("%s changed after it was listed. If it is still being written, query a copy of it, or have"
                + " wildcards skip its name with file_exclusions=[%s], which replaces the"
                + " default exclusions. Otherwise load the dataset again and rerun the query.")
            .formatted(path, TextNode.valueOf(pattern)));
  }

  public static EsqlfedException failed(Action action, String path, Throwable cause) {
    return new EsqlfedException("Failed when " + action.of(path) + ": " + cause, cause);
  }
}
