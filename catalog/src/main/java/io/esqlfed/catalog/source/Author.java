package io.esqlfed.catalog.source;

/** Says who defines a data source, which decides if a secret may come from the environment. */
public enum Author {
  /** The code runs in the driver, so it could read the environment anyway. */
  DRIVER,
  /** The caller uses the HTTP API, and must not gain access to the server's environment. */
  REMOTE
}
