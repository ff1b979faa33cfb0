package io.esqlfed.format.parquet.encoding;

import io.esqlfed.format.parquet.footer.Slice;
import java.io.IOException;

/** Decodes booleans that are bit-packed or run-length encoded. */
final class BooleanDecoder implements ValueDecoder {
  private final HybridDecoder bits = new HybridDecoder();

  BooleanDecoder(Slice data, boolean inRuns) throws IOException {
    if (inRuns) {
      bits.resetWithLength(data, 1);
    } else {
      bits.resetPacked(data, 1);
    }
  }

  @Override
  public void read(int count, Target target) throws IOException {
    int[] values = target.scratch();
    bits.read(values, count);
    int[] rows = target.rows();
    long[] out = target.longs();
    for (int i = 0; i < count; i++) {
      out[rows[i]] = values[i];
    }
  }

  @Override
  public void skip(int count) throws IOException {
    bits.skip(count);
  }
}
