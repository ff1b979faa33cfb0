package io.esqlfed.catalog.source;

/** Selects whether a request names its bucket in the path or in the host name. */
enum AddressingStyle {
  /** Uses the path if the data source has an endpoint, and otherwise the cluster's setting. */
  AUTO,
  PATH,
  VIRTUAL_HOSTED
}
