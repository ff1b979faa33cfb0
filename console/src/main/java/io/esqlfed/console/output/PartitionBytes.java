package io.esqlfed.console.output;

import io.esqlfed.Cancellation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** Reads the bytes of an RDD's partitions in order, computing a few partitions at a time. */
final class PartitionBytes extends InputStream {
  private final JavaRDD<byte[]> chunks;
  private final int partitionsAtOnce;
  private final Deque<InputStream> computed = new ArrayDeque<>();
  private int nextPartition;

  PartitionBytes(JavaRDD<byte[]> chunks, int partitionsAtOnce) {
    this.chunks = chunks;
    this.partitionsAtOnce = partitionsAtOnce;
  }

  @Override
  public int read() throws IOException {
    return advance() ? computed.element().read() : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    return advance() ? computed.element().read(bytes, offset, length) : -1;
  }

  /** Leaves a chunk with bytes in it at the head of the queue, unless all have been read. */
  private boolean advance() throws IOException {
    Cancellation.check();
    while (computed.isEmpty() || computed.element().available() == 0) {
      if (computed.poll() == null && !computeMore()) {
        return false;
      }
    }
    return true;
  }

  private boolean computeMore() {
    int end = Math.min(chunks.getNumPartitions(), nextPartition + partitionsAtOnce);
    if (nextPartition == end) {
      return false;
    }
    for (List<byte[]> partition :
        chunks.collectPartitions(IntStream.range(nextPartition, end).toArray())) {
      partition.forEach(chunk -> computed.add(new ByteArrayInputStream(chunk)));
    }
    nextPartition = end;
    return true;
  }
}
