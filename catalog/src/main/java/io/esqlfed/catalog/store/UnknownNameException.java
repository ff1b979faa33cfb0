package io.esqlfed.catalog.store;

import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.UserText;

/** Reports that no dataset or data source has the name. */
public final class UnknownNameException extends EsqlfedException {
  private static final long serialVersionUID = 1L;

  public UnknownNameException(String kind, String name) {
    super("There is no %s named '%s'".formatted(kind, UserText.shown(name)));
  }
}
