package io.esqlfed.storage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Reads a remote file in few requests, by merging ranges, caching them and reading ahead. */
public final class RemoteBytes implements FileBytes {
  /** The first read of a file this small fetches all of it. */
  private static final int SMALL_FILE = 64 << 10;

  /** Ranges this close are always one request. */
  private static final int SMALL_GAP = 8 << 10;

  /** About this much arrives in the time that another request takes to start. */
  private static final int LARGEST_GAP = 1 << 20;

  private static final int LARGEST_MERGE = 32 << 20;
  private static final int MAX_PREFETCH = 32 << 20;

  private static final int MAX_BLOCKS = 512;

  /** Only small blocks are cached, since heads and footers are read again and bulk data is not. */
  private static final int LARGEST_REREAD = 1 << 20;

  private static final int MAX_CACHED = 4 * LARGEST_REREAD;

  /** This bounds the bytes that all the tasks of this JVM together hold ahead of their readers. */
  private static final Semaphore READ_AHEAD =
      new Semaphore((int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8));

  private final StoredFile file;
  private final RangeSource source;
  private final Semaphore readAhead;

  /** These blocks were started early. Each holds one permit of {@link #readAhead} per byte. */
  private final Deque<Block> ahead = new ArrayDeque<>();

  private final Deque<Block> cached = new ArrayDeque<>();

  private List<Block> lastPrefetch = new ArrayList<>();
  private boolean isClosed;

  public RemoteBytes(StoredFile file, RangeSource source) {
    this(file, source, READ_AHEAD);
  }

  RemoteBytes(StoredFile file, RangeSource source, Semaphore readAhead) {
    this.file = file;
    this.source = source;
    this.readAhead = readAhead;
  }

  @Override
  public String path() {
    return file.path();
  }

  @Override
  public long length() {
    return file.length();
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  @Override
  public InputStream stream(long start, long expectedEnd) {
    return new ReadAheadStream(this, start, Math.min(expectedEnd, file.length()));
  }

  @Override
  public List<ByteBuffer> read(List<ByteRange> ranges) throws IOException {
    for (ByteRange range : ranges) {
      range.checkWithin(file);
    }
    List<Block> fresh = blocksFor(ranges);
    if (fresh.size() > 1) {
      Block.startAll(fresh.subList(1, fresh.size()));
    }
    TreeMap<Long, Block> byStart = new TreeMap<>();
    fresh.forEach(block -> byStart.put(block.range().start(), block));
    List<ByteBuffer> buffers = new ArrayList<>(ranges.size());
    for (ByteRange range : ranges) {
      if (range.length() == 0) {
        buffers.add(ByteBuffer.allocate(0));
        continue;
      }
      Block block = cachedBlock(range.start(), range.end());
      block = block != null ? block : requireNonNull(byStart.floorEntry(range.start())).getValue();
      int offset = (int) (range.start() - block.range().start());
      buffers.add(ByteBuffer.wrap(block.bytes(), offset, (int) range.length()).slice());
    }
    ahead.stream().filter(block -> isFullyRead(block, ranges)).toList().forEach(this::retire);
    fresh.forEach(this::cacheIfSmall);
    return buffers;
  }

  @Override
  public void prefetch(List<ByteRange> ranges) {
    // The reader has reached the last prefetch, so it has finished with the earlier ones.
    ahead.stream().filter(block -> !lastPrefetch.contains(block)).toList().forEach(this::retire);
    List<ByteRange> affordable = new ArrayList<>();
    long total = 0;
    for (ByteRange range : ranges) {
      var inFile = new ByteRange(Math.max(0, range.start()), Math.min(range.end(), file.length()));
      if (total + inFile.length() <= MAX_PREFETCH && affordable.size() < MAX_BLOCKS / 2) {
        affordable.add(inFile);
        total += Math.max(0, inFile.length());
      }
    }
    lastPrefetch =
        blocksFor(affordable).stream().filter(this::reserve).collect(toCollection(ArrayList::new));
    Block.startAll(List.copyOf(lastPrefetch));
  }

  @Override
  public void close() {
    if (!isClosed) {
      isClosed = true;
      ahead.forEach(Block::abandon);
      readAhead.release(bytesIn(ahead));
      ahead.clear();
      lastPrefetch.clear();
      cached.forEach(Block::abandon);
      cached.clear();
      source.close();
    }
  }

  /** Returns a cached block that holds the byte at {@code start}, or a new one to {@code end}. */
  Block blockAt(long start, long end) {
    Block block = cachedBlock(start, start + 1);
    if (block == null) {
      block = newBlock(start, Math.min(end, file.length()));
      cacheIfSmall(block);
    }
    return block;
  }

  /** Works as {@link #blockAt} but fetches in the background. Returns null if there is no room. */
  @Nullable Block blockAhead(long start, long end) {
    Block block = cachedBlock(start, start + 1);
    if (block == null) {
      block = newBlock(start, Math.min(end, file.length()));
      if (!reserve(block)) {
        return null;
      }
      Block.startAll(List.of(block));
    }
    return block;
  }

  /** Releases the read-ahead permits of a block that the reader has finished with. */
  void retire(Block block) {
    if (ahead.remove(block)) {
      lastPrefetch.remove(block);
      readAhead.release(block.length());
      cacheIfSmall(block);
    }
  }

  /** This never waits for permits, since a block that is not read ahead is fetched on demand. */
  private boolean reserve(Block block) {
    return !isClosed && readAhead.tryAcquire(block.length()) && ahead.add(block);
  }

  /** Returns new blocks, in order, such that each range lies whole in a new or a cached block. */
  private List<Block> blocksFor(List<ByteRange> ranges) {
    List<ByteRange> missing =
        ranges.stream()
            .filter(range -> range.length() > 0 && cachedBlock(range.start(), range.end()) == null)
            .sorted(Comparator.comparingLong(ByteRange::start))
            .toList();
    List<Block> blocks = new ArrayList<>();
    for (int i = 0; i < missing.size(); ) {
      long start = missing.get(i).start();
      long end = missing.get(i).end();
      for (i++; i < missing.size() && joins(start, end, missing.get(i - 1), missing.get(i)); i++) {
        end = Math.max(end, missing.get(i).end());
      }
      blocks.add(newBlock(start, end));
    }
    return blocks;
  }

  /** A gap is worth fetching when it is small compared with the ranges around it. */
  private boolean joins(long start, long end, ByteRange last, ByteRange next) {
    long gap = next.start() - end;
    long worthwhile = Math.min(LARGEST_GAP, (last.length() + next.length()) / 4);
    return gap < 0
        || file.length() <= SMALL_FILE
        || (gap <= Math.max(SMALL_GAP, worthwhile) && next.end() - start <= LARGEST_MERGE);
  }

  private Block newBlock(long start, long end) {
    boolean whole = file.length() <= SMALL_FILE;
    return new Block(whole ? new ByteRange(0, file.length()) : new ByteRange(start, end), source);
  }

  private @Nullable Block cachedBlock(long start, long end) {
    for (Deque<Block> blocks : List.of(ahead, cached)) {
      for (Block block : blocks) {
        if (block.covers(start, end)) {
          return block;
        }
      }
    }
    return null;
  }

  private static boolean isFullyRead(Block block, List<ByteRange> read) {
    return read.stream().anyMatch(range -> range.start() == block.range().start())
        && read.stream().anyMatch(range -> range.end() == block.range().end());
  }

  private void cacheIfSmall(Block block) {
    if (block.length() <= LARGEST_REREAD) {
      cached.add(block);
      while (bytesIn(cached) > MAX_CACHED || cached.size() > MAX_BLOCKS) {
        cached.remove();
      }
    }
  }

  private static int bytesIn(Deque<Block> blocks) {
    return blocks.stream().mapToInt(Block::length).sum();
  }
}
