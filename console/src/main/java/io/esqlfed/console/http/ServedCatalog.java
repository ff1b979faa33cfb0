package io.esqlfed.console.http;

import io.esqlfed.catalog.store.Definitions;
import java.nio.file.Path;

/** Holds a catalog's store, with the location and key file by which Spark reaches the same one. */
public record ServedCatalog(Definitions store, String location, Path keyFile) {}
