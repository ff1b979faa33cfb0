package io.esqlfed;

/**
 * Reports a failure to the user, with a message that names the cause and what to change. It has
 * this superclass because PySpark prints that without a Java stack trace.
 */
public class EsqlfedException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public EsqlfedException(String message) {
    super(message);
  }

  public EsqlfedException(String message, Throwable cause) {
    super(message, cause);
  }
}
