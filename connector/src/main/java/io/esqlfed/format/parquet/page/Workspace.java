package io.esqlfed.format.parquet.page;

import io.esqlfed.format.parquet.encoding.Target;
import java.io.Closeable;

/** Holds the buffers that all readers of a task can share, since they run one at a time. */
public final class Workspace implements Closeable {
  final Decompressor decompressor = new Decompressor();
  final Target target = new Target();
  final int[] levels = new int[Target.RUN];

  @Override
  public void close() {
    decompressor.close();
  }
}
