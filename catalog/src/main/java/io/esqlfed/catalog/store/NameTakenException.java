package io.esqlfed.catalog.store;

import io.esqlfed.EsqlfedException;

/** A dataset, or a data source, cannot be created because one has its name. */
public final class NameTakenException extends EsqlfedException {
  private static final long serialVersionUID = 1L;

  NameTakenException(String kind, String name) {
    super("A %s named '%s' already exists".formatted(kind, name));
  }
}
