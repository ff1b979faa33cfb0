package io.esqlfed.format;

import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;
import java.util.List;

/**
 * Sets how much of a text file inference reads. It stops once it has both the rows and the bytes.
 *
 * @param lenient is true if malformed records are skipped instead of failing
 * @param skipsDamage is true if damage ends the sample instead of failing
 * @param declared lists the declared columns, whose JSON subtrees inference does not enter
 */
public record Sample(
    long rows,
    long bytes,
    boolean lenient,
    boolean skipsDamage,
    List<Column> declared,
    NameMatching names)
    implements Serializable {
  public Sample withAtLeast(long textBytes) {
    return new Sample(rows, Math.max(bytes, textBytes), lenient, skipsDamage, declared, names);
  }
}
