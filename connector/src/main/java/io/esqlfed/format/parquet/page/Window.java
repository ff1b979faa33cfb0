package io.esqlfed.format.parquet.page;

import io.esqlfed.format.parquet.footer.Fetcher;
import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.storage.ByteRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds the part of a chunk that is in memory. A local file is read a page at a time into one
 * buffer, and a remote file in as few requests as the chunk's share of memory allows.
 */
final class Window {
  /** A local read goes this far past its page, so that it includes the next page's header. */
  private static final int LOCAL_READ_AHEAD = 4 << 10;

  private final Fetcher fetcher;
  private final List<ByteRange> wanted;
  private final long share;
  private final PageBuffer buffer;
  private List<ByteRange> ranges = List.of();
  private List<Slice> slices = List.of();
  private long fetched;

  /** Takes the chunk's wanted ranges in order, and how many remote bytes to hold at a time. */
  Window(Fetcher fetcher, List<ByteRange> wanted, long share, PageBuffer buffer) {
    this.fetcher = fetcher;
    this.wanted = wanted;
    this.share = share;
    this.buffer = buffer;
  }

  /** Returns the ranges to fetch before the first page is read. */
  List<ByteRange> firstRanges() {
    return wanted.isEmpty() ? List.of() : rangesFrom(wanted.get(0).start(), 0, share);
  }

  void hold(List<ByteRange> ranges, List<Slice> slices) {
    this.ranges = ranges;
    this.slices = slices;
    fetched += ranges.stream().mapToLong(ByteRange::length).sum();
  }

  /** Returns how many bytes have been fetched, counting those fetched twice both times. */
  long fetched() {
    return fetched;
  }

  /** Returns at least {@code length} bytes from a file offset, valid until the next call. */
  Slice at(long position, int length) throws IOException {
    for (int i = 0; i < ranges.size(); i++) {
      ByteRange range = ranges.get(i);
      if (range.start() <= position && position + length <= range.end()) {
        return slices.get(i).from((int) (position - range.start()));
      }
    }
    if (fetcher.file().isRemote() || fetcher.holds(position)) {
      List<ByteRange> next = rangesFrom(position, length, share);
      hold(next, fetcher.read(next));
    } else {
      ByteRange next = rangesFrom(position, length, LOCAL_READ_AHEAD).get(0);
      hold(List.of(next), List.of(fetcher.read(next, buffer.ofSize((int) next.length()).array())));
    }
    return slices.get(0);
  }

  /** Returns the requested range, followed by up to {@code ahead} more of the wanted bytes. */
  private List<ByteRange> rangesFrom(long position, int length, long ahead) {
    List<ByteRange> next = new ArrayList<>();
    var last = new ByteRange(position, position + length);
    long budget = ahead;
    for (ByteRange range : wanted) {
      long start = Math.max(range.start(), last.end());
      long end = Math.min(range.end(), start + budget);
      if (start < end) {
        budget -= end - start;
        if (start > last.end()) {
          next.add(last);
        }
        last = new ByteRange(start > last.end() ? start : last.start(), end);
      }
    }
    next.add(last);
    return next;
  }
}
