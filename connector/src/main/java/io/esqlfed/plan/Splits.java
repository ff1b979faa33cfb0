package io.esqlfed.plan;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.Splitting;
import io.esqlfed.read.Split;
import io.esqlfed.setting.Codec;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits big files and packs small ones into tasks, by their names and lengths alone. A reader
 * finds the records within a split, and reads all of an unsplittable file in its first split.
 */
public final class Splits {

  /** The cost of opening a file is given as the bytes that could be parsed in that time. */
  private static final long LOCAL_OPEN_COST = 64L << 10;

  private static final long REMOTE_OPEN_COST = 256L << 10;

  /** A compressed byte holds about this many bytes of text. */
  private static final int COMPRESSION_RATIO = 5;

  /** However small the target, the splits must fit in the driver's memory. */
  private static final int MAX_SPLIT_POINTS = 1_000_000;

  private final List<Split> parts;
  private final Splitting splitting;
  private final boolean hasTarget;
  private final long target;

  private Splits(List<Split> parts, Splitting splitting, DatasetDefinition definition) {
    this.parts = parts;
    this.splitting = splitting;
    this.hasTarget = definition.isSet(Settings.TARGET_SPLIT_SIZE);
    this.target = definition.get(Settings.TARGET_SPLIT_SIZE);
  }

  /** Takes whole files or parts of them. The tasks keep their order. */
  public static List<List<Split>> plan(
      List<Split> parts, Splitting splitting, DatasetDefinition definition, int cores) {
    return new Splits(parts, splitting, definition).plan(Math.max(1, cores));
  }

  private List<List<Split>> plan(int cores) {
    if (hasTarget) {
      return pack(splitFiles(target), target);
    }
    // The tasks make whole rounds, so that no core idles through the last one.
    long total = parts.stream().mapToLong(this::weight).sum();
    long tasks = Math.max(1, ceilDiv(ceilDiv(total, target), cores)) * cores;
    long size = Math.max(splitting.smallest(), ceilDiv(total, tasks));
    return pack(splitFiles(size), size);
  }

  private List<Split> splitFiles(long wanted) {
    long size = widenToFitLimit(wanted);
    List<Split> splits = new ArrayList<>(parts.size());
    for (Split part : parts) {
      ByteRange range = part.range();
      long smallest = part.file().isRemote() ? splitting.smallestRemote() : splitting.smallest();
      long pieces =
          Math.min(pieces(part, size), Math.max(1, range.length() / (hasTarget ? 1 : smallest)));
      long start = range.start();
      for (long left = pieces; left > 0; left--) {
        long end = start + (range.end() - start) / left;
        splits.add(part.withRange(start, end));
        start = end;
      }
    }
    return splits;
  }

  private long widenToFitLimit(long size) {
    long limit = Math.min(splitting.maxSplitPoints(), MAX_SPLIT_POINTS);
    if (parts.stream().mapToLong(part -> pieces(part, size) - 1).sum() <= limit) {
      return size;
    }
    long splitBytes =
        parts.stream()
            .filter(part -> pieces(part, size) > 1)
            .mapToLong(part -> part.range().length())
            .sum();
    return ceilDiv(splitBytes, limit + 1);
  }

  private long pieces(Split part, long size) {
    long length = part.range().length();
    return length > size && splitting.maxSplitPoints() > 0 && !Codec.isNamedBy(part.file().path())
        ? ceilDiv(length, size)
        : 1;
  }

  /**
   * Lays the splits end to end, and gives each to the task in whose share its middle lies. Unlike
   * filling tasks one by one, this leaves no small remainder. A split that was cut from another
   * always starts a task.
   */
  private List<List<Split>> pack(List<Split> splits, long size) {
    List<List<Split>> tasks = new ArrayList<>();
    long offset = 0;
    long lastShare = -1;
    for (Split split : splits) {
      long weight = weight(split);
      long share = (offset + weight / 2) / size;
      if (share != lastShare || !split.startsAtRecord()) {
        tasks.add(new ArrayList<>());
      }
      tasks.get(tasks.size() - 1).add(split);
      lastShare = share;
      offset += weight;
    }
    return tasks;
  }

  private long weight(Split split) {
    StoredFile file = split.file();
    long bytes = split.range().length();
    long opening = Math.min(file.isRemote() ? REMOTE_OPEN_COST : LOCAL_OPEN_COST, target / 64);
    return opening + (Codec.isNamedBy(file.path()) ? bytes * COMPRESSION_RATIO : bytes);
  }

  private static long ceilDiv(long dividend, long divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }
}
