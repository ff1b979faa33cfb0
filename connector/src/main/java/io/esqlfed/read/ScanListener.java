package io.esqlfed.read;

import io.esqlfed.Warning;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Receives what a task finds besides rows.
 *
 * @param rejects is null unless the scan lists problems. It then checks every column, and stops at
 *     none.
 * @param newFields is null unless the scan is a stream whose schema takes up the fields that it
 *     lacks
 */
public record ScanListener(
    Consumer<Warning> warnings,
    @Nullable Consumer<Reject> rejects,
    @Nullable Consumer<String> newFields) {
  public static ScanListener ofWarnings(Consumer<Warning> warnings) {
    return new ScanListener(warnings, null, null);
  }

  public static ScanListener ofRejects(Consumer<Reject> rejects) {
    return new ScanListener(warning -> {}, rejects, null);
  }
}
