package io.esqlfed.plan;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Format;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.csv.CsvFormat;
import io.esqlfed.format.ndjson.NdjsonFormat;
import io.esqlfed.format.parquet.ParquetFormat;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.storage.Storage;
import java.io.Serializable;

/** A definition with all else that decides how its files are read. Tasks get it as it is. */
public record DatasetContext(
    DatasetDefinition definition,
    Storage storage,
    Limits limits,
    NameMatching names,
    RebaseModes rebaseModes)
    implements Serializable {

  public FileFormat fileFormat(Format format) {
    return switch (format) {
      case CSV, TSV -> new CsvFormat(definition, format, limits);
      case NDJSON -> new NdjsonFormat(definition, limits);
      case PARQUET -> new ParquetFormat(definition, limits, rebaseModes);
    };
  }

  public DatasetContext withRebaseModes(RebaseModes modes) {
    return new DatasetContext(definition, storage, limits, names, modes);
  }

  /** Lists the files, or as many of them as the schema needs. */
  public DatasetFiles discover() {
    return DatasetFiles.discover(storage, definition, limits);
  }
}
