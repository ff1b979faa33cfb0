package io.esqlfed.dataset;

import io.esqlfed.schema.ColumnZone;
import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.Storage;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds a definition and all else that decides how its files are read. It is sent to tasks. */
public record DatasetContext(
    DatasetDefinition definition,
    Storage storage,
    Limits limits,
    NameMatching names,
    RebaseModes rebaseModes,
    ZoneId sessionZone)
    implements Serializable {

  public DatasetContext inSession(RebaseModes modes, ZoneId zone) {
    return new DatasetContext(definition, storage, limits, names, modes, zone);
  }

  public DatasetContext on(Storage other) {
    return new DatasetContext(definition, other, limits, names, rebaseModes, sessionZone);
  }

  public DatasetContext with(DatasetDefinition other) {
    return new DatasetContext(other, storage, limits, names, rebaseModes, sessionZone);
  }

  /**
   * Returns the context with the error mode that a column for bad records implies in that format.
   */
  public DatasetContext forFormat(Format format) {
    return AddedColumns.implyPermissive(this, format)
        ? with(definition.changed(Map.of(Settings.ERROR_MODE.key(), "permissive"), Set.of()))
        : this;
  }

  public boolean flattens() {
    return definition.find(Settings.FLATTEN).orElse(limits.flattens());
  }

  /** Returns the zone in which times that have none are read. */
  public ColumnZone zone() {
    return definition
        .find(Settings.TIME_ZONE)
        .map(zone -> new ColumnZone(zone, true, true))
        .orElse(new ColumnZone(sessionZone, false, !definition.mappings().positional()));
  }

  /** Returns a context in which files with those headers use backslash escapes. */
  public DatasetContext withEscapedHeaders(Collection<List<String>> headers) {
    if (headers.isEmpty()) {
      return this;
    }
    Mappings mappings = definition.mappings().withEscapedHeaders(headers);
    return with(definition.withMappings(mappings));
  }
}
