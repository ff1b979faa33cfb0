package io.esqlfed.spark;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Json;
import org.apache.spark.sql.connector.read.streaming.Offset;

/** Points at an entry of a stream's log of delivered files. */
final class StreamOffset extends Offset {
  private static final String KEY = "esqlfed_entry";

  private final long entry;

  StreamOffset(long entry) {
    this.entry = entry;
  }

  /** Spark may hand an offset back as another class, so only its JSON counts. */
  static long entryOf(String json) {
    JsonNode entry = Json.parse("The checkpoint's offset", json).path(KEY);
    if (!entry.isIntegralNumber()) {
      throw new EsqlfedException(
          "The checkpoint holds the offset %s, which is another source's. Use a new checkpoint, with include_existing_files=false or modified_after to leave out what that source delivered."
              .formatted(json));
    }
    return entry.longValue();
  }

  @Override
  public String json() {
    return Json.object().put(KEY, entry).toString();
  }
}
