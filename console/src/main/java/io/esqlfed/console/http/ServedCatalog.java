package io.esqlfed.console.http;

import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.storage.Storage;
import java.nio.file.Path;

/** Holds a catalog's store, with the location and key file by which Spark reaches the same one. */
public record ServedCatalog(Definitions store, String location, Path keyFile) {
  /** Returns the storage through which the server itself may read a dataset's files. */
  Storage storage(DatasetDefinition dataset) {
    return new KeyHidingStorage(store.storage(dataset), keyFile.toString());
  }
}
