package io.esqlfed.stream;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a stream's {@link LogEntry entries} in a folder. Each is written once, as a segment of its
 * own. Small segments are merged sixteen at a time, so that a restart reads few files, while no
 * write costs more than its batch and a bounded merge.
 */
public final class FileLog {
  /** Holds the entries from {@code first} to {@code last}, both included. */
  private record Segment(long first, long last, long bytes) {
    String name() {
      return String.format(Locale.ROOT, "%012d-%012d.json.gz", first, last);
    }

    long entries() {
      return last - first + 1;
    }
  }

  private static final Pattern SEGMENT = Pattern.compile("(\\d{12})-(\\d{12})\\.json\\.gz");
  private static final int MERGED_TOGETHER = 16;

  /**
   * This holds about a hundred thousand files, and is read or written in a fraction of a second.
   */
  private static final long MAX_MERGED_BYTES = 2 << 20;

  private final Storage storage;
  private final String folder;
  private final List<Segment> segments = new ArrayList<>();

  /** These were merged into another, and are deleted at the next write. */
  private final List<Segment> superseded = new ArrayList<>();

  /** Finds the segments, and reads none of them. */
  public FileLog(Storage storage, String folder) {
    this.storage = storage;
    this.folder = folder + "/";
    List<Segment> found = new ArrayList<>();
    storage.list(
        this.folder,
        entry -> {
          if (entry instanceof StoredFile file) {
            Matcher name = SEGMENT.matcher(file.name());
            if (name.matches()) {
              found.add(
                  new Segment(
                      Long.parseLong(name.group(1)), Long.parseLong(name.group(2)), file.length()));
            }
          }
          return true;
        });
    found.sort(
        Comparator.comparingLong(Segment::first).thenComparingLong(segment -> -segment.last()));
    for (Segment segment : found) {
      if (segment.first() > size()) {
        throw missing(size());
      }
      (segment.first() == size() ? segments : superseded).add(segment);
    }
  }

  /** Returns the number of entries, which is also the number of the next. */
  public long size() {
    return segments.isEmpty() ? 0 : segments.get(segments.size() - 1).last() + 1;
  }

  public void forEach(Consumer<LogEntry> action) {
    for (int from = 0; from < segments.size(); from += MERGED_TOGETHER) {
      List<Segment> some =
          segments.subList(from, Math.min(segments.size(), from + MERGED_TOGETHER));
      List<byte[]> contents = contentsOf(some);
      for (int i = 0; i < some.size(); i++) {
        LogEntry.read(folder + some.get(i).name(), contents.get(i), action);
      }
    }
  }

  /** Returns the entries after {@code start}, up to and including {@code end}. */
  List<LogEntry> between(long start, long end) {
    requireEntry(end);
    List<LogEntry> entries = new ArrayList<>();
    for (Segment segment : segments) {
      if (segment.last() > start && segment.first() <= end) {
        LogEntry.read(
            folder + segment.name(),
            contentOf(segment),
            entry -> {
              if (entry.number() > start && entry.number() <= end) {
                entries.add(entry);
              }
            });
      }
    }
    return entries;
  }

  void requireEntry(long number) {
    if (number >= size()) {
      throw missing(number);
    }
  }

  LogEntry append(@Nullable Long batch, List<StoredFile> files) {
    return append(new LogEntry(size(), batch, files));
  }

  LogEntry amend(List<LogEntry.Amendment> amendments) {
    return append(new LogEntry(size(), null, List.of(), amendments));
  }

  /** Fails if another process has written an entry of that number. */
  private LogEntry append(LogEntry entry) {
    segments.add(write(entry.number(), entry.number(), entry.toBytes()));
    while (canMergeLast()) {
      mergeLast();
    }
    Requests.map(
        superseded,
        MERGED_TOGETHER,
        segment -> {
          storage.delete(folder + segment.name());
          return segment;
        });
    superseded.clear();
    return entry;
  }

  private boolean canMergeLast() {
    List<Segment> last =
        segments.subList(Math.max(0, segments.size() - MERGED_TOGETHER), segments.size());
    return last.size() == MERGED_TOGETHER
        && last.stream().allMatch(segment -> segment.entries() == last.get(0).entries())
        && last.stream().mapToLong(Segment::bytes).sum() <= MAX_MERGED_BYTES;
  }

  private void mergeLast() {
    List<Segment> last = segments.subList(segments.size() - MERGED_TOGETHER, segments.size());
    var joined = new ByteArrayOutputStream();
    contentsOf(last).forEach(joined::writeBytes);
    Segment merged = write(last.get(0).first(), size() - 1, joined.toByteArray());
    superseded.addAll(last);
    last.clear();
    segments.add(merged);
  }

  private Segment write(long first, long last, byte[] content) {
    var segment = new Segment(first, last, content.length);
    storage.write(folder + segment.name(), content, /* overwrite= */ false);
    return segment;
  }

  private List<byte[]> contentsOf(List<Segment> some) {
    return Requests.map(some, MERGED_TOGETHER, this::contentOf);
  }

  private byte[] contentOf(Segment segment) {
    return storage.read(folder + segment.name()).orElseThrow(() -> missing(segment.first()));
  }

  private EsqlfedException missing(long entry) {
    return new EsqlfedException(
        "The log of delivered files in %s lacks its entry %s. If a running stream has just merged it, try again. Otherwise restore the checkpoint from a copy, or start with a new one."
            .formatted(folder, entry));
  }
}
