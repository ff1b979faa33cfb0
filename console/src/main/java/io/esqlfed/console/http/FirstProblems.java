package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Counter;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.Reject;
import io.esqlfed.read.ScanListener;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.Split;
import io.esqlfed.read.TaskReader;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Holds what is wrong in the first records of a dataset, which a lenient error mode would hide from
 * a preview.
 */
final class FirstProblems {
  private static final int CHECKED_RECORDS = 1000;
  private static final int SHOWN_PROBLEMS = 20;

  private final ResolvedDataset dataset;
  private final ErrorMode mode;
  private final List<Reject> rejects = new ArrayList<>();
  private final long records;
  private final boolean isWhole;

  FirstProblems(ResolvedDataset dataset, List<StoredFile> files) throws IOException {
    this.dataset = dataset;
    mode = dataset.context().definition().get(Settings.ERROR_MODE);
    ScanSpec spec = dataset.scanSpec(dataset.schema(), Predicate.all(), CHECKED_RECORDS);
    List<Split> splits =
        files.stream().filter(file -> file.length() > 0).map(Split::whole).toList();
    try (var reader = new TaskReader(spec, splits, ScanListener.ofRejects(rejects::add))) {
      TaskReader.Progress progress;
      do {
        progress = reader.step();
      } while (progress != TaskReader.Progress.END_OF_INPUT
          && reader.reader().count(Counter.ROWS_READ) < CHECKED_RECORDS);
      records = reader.reader().count(Counter.ROWS_READ);
      isWhole = progress == TaskReader.Progress.END_OF_INPUT;
    }
  }

  /**
   * Returns whether every record that was checked is dropped, so that a search for rows could take
   * long.
   */
  boolean dropsEveryRow() {
    return records > 0 && droppedRows() >= records;
  }

  ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("checked_records", records)
            .put("checked_all", isWhole)
            .put("dropped_rows", droppedRows())
            .put(
                "nulled_values",
                rejects.stream().filter(reject -> effectOf(reject) == Effect.VALUE_NULLED).count())
            .put("count", rejects.size());
    ArrayNode shown = json.putArray("first");
    for (Reject reject : rejects.subList(0, Math.min(SHOWN_PROBLEMS, rejects.size()))) {
      shown
          .addObject()
          .put("file", reject.file())
          .put("line", reject.line())
          .put("column", reject.column())
          .put("reason", reject.reason())
          .put("effect", effectOf(reject).name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
    return json;
  }

  private long droppedRows() {
    return rejects.stream()
        .filter(reject -> effectOf(reject) == Effect.ROW_DROPPED)
        .map(reject -> Arrays.asList(reject.file(), reject.line(), reject.byteOffset()))
        .distinct()
        .count();
  }

  private enum Effect {
    REST_OF_FILE_SKIPPED,
    QUERY_FAILS,
    FIELD_IGNORED,
    ROW_DROPPED,
    ROW_KEPT_IN_PART,
    VALUE_NULLED
  }

  private Effect effectOf(Reject reject) {
    if (reject.line() == null && reject.byteOffset() == null) {
      return Effect.REST_OF_FILE_SKIPPED;
    } else if (mode == ErrorMode.FAIL_FAST) {
      return Effect.QUERY_FAILS;
    } else if (reject.column() == null) {
      return mode == ErrorMode.PERMISSIVE ? Effect.ROW_KEPT_IN_PART : Effect.ROW_DROPPED;
    }
    return dataset.columns().stream()
        .filter(column -> column.name().equals(reject.column()))
        .findFirst()
        .map(
            column ->
                mode == ErrorMode.SKIP_ROW || !column.nullable()
                    ? Effect.ROW_DROPPED
                    : Effect.VALUE_NULLED)
        .orElse(Effect.FIELD_IGNORED);
  }
}
