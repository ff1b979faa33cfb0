package io.esqlfed.format.parquet.encoding;

import java.io.IOException;

/** Decodes the non-null values of one page. */
public interface ValueDecoder {
  /** Decodes from 1 to {@link Target#RUN} values. */
  void read(int count, Target target) throws IOException;

  void skip(int count) throws IOException;

  /** Returns the greatest length of the first {@code count} values, or 0 if stored in full. */
  default long longestCopy(int count) throws IOException {
    return 0;
  }
}
