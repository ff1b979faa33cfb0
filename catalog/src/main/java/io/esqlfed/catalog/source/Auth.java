package io.esqlfed.catalog.source;

/** Selects how a data source authenticates. */
enum Auth {
  /** The other settings decide. If none is set, the cluster's own credentials are used. */
  AUTO,
  ANONYMOUS,
  STATIC_CREDENTIALS,
  MANAGED_IDENTITY,
  FEDERATED_IDENTITY
}
