package io.esqlfed.format.parquet.encoding;

import java.io.IOException;

/** The values of one page, without its nulls. */
public interface ValueDecoder {
  /** Decodes from 1 to {@link Target#RUN} values. */
  void read(int count, Target target) throws IOException;

  void skip(int count) throws IOException;

  /**
   * The greatest length among the page's first so many values, or 0 if the page holds each in full.
   */
  default long longestCopy(int count) throws IOException {
    return 0;
  }
}
