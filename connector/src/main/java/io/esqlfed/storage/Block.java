package io.esqlfed.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;

/** Fetches a range of a remote file once, in the background or on the first thread to need it. */
final class Block {
  /** One connection to S3 carries under 100 MB/s, so a longer range is fetched in parts. */
  private static final int PART_SIZE = 8 << 20;

  private static final int CONCURRENCY = 8;

  private final ByteRange range;
  private final FutureTask<byte[]> content;

  Block(ByteRange range, RangeSource source) {
    this.range = range;
    this.content = new FutureTask<>(() -> fetch(range, source));
  }

  /** Starts to fetch the blocks in parallel. A failure is thrown later, by {@link #bytes}. */
  @SuppressWarnings("FutureReturnValueIgnored") // Each block keeps its own outcome.
  static void startAll(List<Block> blocks) {
    if (!blocks.isEmpty()) {
      Requests.start(() -> Requests.map(blocks, CONCURRENCY, Block::run));
    }
  }

  ByteRange range() {
    return range;
  }

  boolean covers(long start, long end) {
    return range.start() <= start && end <= range.end();
  }

  byte[] bytes() {
    return Requests.await(run().content);
  }

  int length() {
    return (int) range.length();
  }

  /** Cancels the fetch unless it has begun. */
  void abandon() {
    content.cancel(false);
  }

  private Block run() {
    content.run();
    return this;
  }

  private static byte[] fetch(ByteRange range, RangeSource source) {
    byte[] bytes = new byte[(int) range.length()];
    List<ByteRange> parts = new ArrayList<>();
    for (long start = range.start(); start < range.end(); start += PART_SIZE) {
      parts.add(new ByteRange(start, Math.min(range.end(), start + PART_SIZE)));
    }
    Requests.map(
        parts,
        CONCURRENCY / 2,
        part -> {
          source.fetch(part, bytes, (int) (part.start() - range.start()));
          return part;
        });
    return bytes;
  }
}
