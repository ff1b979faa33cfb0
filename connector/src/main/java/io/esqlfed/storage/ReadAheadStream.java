package io.esqlfed.storage;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Streams a remote file in blocks. The block size and the read-ahead grow as the reader advances,
 * so a reader that stops early wastes little.
 */
final class ReadAheadStream extends PositionedStream {
  private static final int FIRST_BLOCK = 1 << 20;
  private static final int LARGEST_BLOCK = 4 << 20;
  private static final int MAX_BLOCKS_AHEAD = 4;

  /** Past the expected end a reader is most often only finishing a record. */
  private static final int FIRST_EXTRA_BLOCK = 64 << 10;

  private final RemoteBytes file;
  private final long start;
  private final long expectedEnd;
  private final Deque<Block> blocks = new ArrayDeque<>();

  ReadAheadStream(RemoteBytes file, long start, long expectedEnd) {
    super(start, file.length());
    this.file = file;
    this.start = start;
    this.expectedEnd = expectedEnd;
  }

  @Override
  protected int readAt(long position, byte[] into, int offset, int count) {
    while (!blocks.isEmpty() && blocks.element().range().end() <= position) {
      file.retire(blocks.remove());
    }
    if (blocks.isEmpty()) {
      blocks.add(file.blockAt(position, endOfBlockFrom(position)));
    }
    fetchAhead(position);
    Block block = blocks.element();
    int copied = (int) Math.min(count, block.range().end() - position);
    System.arraycopy(block.bytes(), (int) (position - block.range().start()), into, offset, copied);
    return copied;
  }

  @Override
  public void close() {
    // The current block may be the file's head, which another stream will read again.
    blocks.stream().skip(1).forEach(file::retire);
    blocks.clear();
  }

  private void fetchAhead(long position) {
    long ahead = Math.min(MAX_BLOCKS_AHEAD, (position - start) / (FIRST_BLOCK / 4));
    while (blocks.size() <= ahead && blocks.getLast().range().end() < expectedEnd) {
      long from = blocks.getLast().range().end();
      Block next = file.blockAhead(from, endOfBlockFrom(from));
      if (next == null) {
        return;
      }
      blocks.add(next);
    }
  }

  private long endOfBlockFrom(long position) {
    if (position >= expectedEnd) {
      long past = position - Math.max(start, expectedEnd);
      return position + Math.min(LARGEST_BLOCK, FIRST_EXTRA_BLOCK + past);
    }
    long size = Math.min(LARGEST_BLOCK, FIRST_BLOCK + position - start);
    // A short remainder joins this block, which saves a request.
    boolean isLast = expectedEnd - position <= size + size / 2;
    return isLast ? expectedEnd : position + size;
  }
}
