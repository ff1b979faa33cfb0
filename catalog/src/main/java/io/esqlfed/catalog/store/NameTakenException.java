package io.esqlfed.catalog.store;

import io.esqlfed.EsqlfedException;

/** Reports that a dataset or data source of that name already exists. */
public final class NameTakenException extends EsqlfedException {
  private static final long serialVersionUID = 1L;

  NameTakenException(String kind, String name) {
    super("A %s named '%s' already exists".formatted(kind, name));
  }
}
