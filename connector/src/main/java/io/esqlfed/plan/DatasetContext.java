package io.esqlfed.plan;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Format;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.csv.CsvFormat;
import io.esqlfed.format.ndjson.NdjsonFormat;
import io.esqlfed.format.parquet.ParquetFormat;
import io.esqlfed.schema.ColumnZone;
import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.storage.Storage;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;

/** A definition with all else that decides how its files are read. Tasks get it as it is. */
public record DatasetContext(
    DatasetDefinition definition,
    Storage storage,
    Limits limits,
    NameMatching names,
    RebaseModes rebaseModes,
    ZoneId sessionZone)
    implements Serializable {

  public FileFormat fileFormat(Format format) {
    return switch (format) {
      case CSV, TSV -> new CsvFormat(definition, format, limits);
      case NDJSON -> new NdjsonFormat(definition, limits);
      case PARQUET -> new ParquetFormat(definition, limits, rebaseModes);
    };
  }

  /** This context in a session whose settings are now those. */
  DatasetContext inSession(RebaseModes modes, ZoneId zone) {
    return new DatasetContext(definition, storage, limits, names, modes, zone);
  }

  /** The zone of times that are written with none. */
  ColumnZone zone() {
    return definition
        .find(Settings.TIME_ZONE)
        .map(zone -> new ColumnZone(zone, true, true))
        .orElse(new ColumnZone(sessionZone, false, !definition.mappings().positional()));
  }

  /** This context, knowing that files with those headers use backslash escapes. */
  DatasetContext withEscapedHeaders(List<List<String>> headers) {
    if (headers.isEmpty()) {
      return this;
    }
    Mappings mappings = definition.mappings().withEscapedHeaders(headers);
    return new DatasetContext(
        definition.withMappings(mappings), storage, limits, names, rebaseModes, sessionZone);
  }

  /** Lists the files, or as many of them as the schema needs. */
  public DatasetFiles discover() {
    return DatasetFiles.discover(storage, definition, limits);
  }
}
