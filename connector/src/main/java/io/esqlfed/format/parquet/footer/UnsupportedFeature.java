package io.esqlfed.format.parquet.footer;

import java.io.IOException;

/** Signals that a file may be valid, but uses a feature that cannot be read. */
public final class UnsupportedFeature extends IOException {
  private static final long serialVersionUID = 1L;

  public UnsupportedFeature(String reason) {
    super(reason);
  }
}
