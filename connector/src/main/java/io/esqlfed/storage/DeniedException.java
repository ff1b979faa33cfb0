package io.esqlfed.storage;

import io.esqlfed.EsqlfedException;

/** A store refused a request because the credentials do not allow it. */
public final class DeniedException extends EsqlfedException {
  private static final long serialVersionUID = 1L;

  public DeniedException(String message) {
    super(message);
  }

  public DeniedException(String message, Throwable cause) {
    super(message, cause);
  }
}
