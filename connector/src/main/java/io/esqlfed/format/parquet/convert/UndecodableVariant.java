package io.esqlfed.format.parquet.convert;

import io.esqlfed.format.parquet.footer.UnsupportedFeature;
import java.io.IOException;

/** Carries a VARIANT error out of a conversion, to a reader that knows the column's name. */
public final class UndecodableVariant extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean isDamage;

  private UndecodableVariant(String reason, boolean isDamage) {
    super(reason, null, false, false);
    this.isDamage = isDamage;
  }

  /** The reason follows the words "holds a VARIANT". */
  static UndecodableVariant damaged(String reason) {
    return new UndecodableVariant(reason, true);
  }

  /** Returns the error for a value that may be valid but cannot be read. */
  static UndecodableVariant unsupported(String reason) {
    return new UndecodableVariant(reason, false);
  }

  public IOException inColumn(String name) {
    String message = "its column " + name + " holds a VARIANT " + getMessage();
    return isDamage ? new IOException(message) : new UnsupportedFeature(message);
  }
}
