package io.esqlfed.partition;

import static java.util.Objects.requireNonNull;

import io.esqlfed.ColumnPath;
import io.esqlfed.discovery.FolderFilter;
import io.esqlfed.discovery.FolderFilter.Verdict;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a scan's filter to folders while they are listed, and to files once they are. */
public final class Pruner implements FolderFilter {
  private final PartitionColumns columns;
  private final PartitionKeys keys;
  private final Predicate filter;
  private final Set<ColumnPath> filtered;
  private final Map<ColumnPath, FileField> fileFields = new HashMap<>();

  public Pruner(PartitionColumns columns, Predicate filter) {
    this.columns = columns;
    this.keys = columns.keys();
    this.filter = filter;
    this.filtered = filter.columns();
    filtered.forEach(name -> fileFields.computeIfAbsent(name, columns::fileField));
  }

  public List<StoredFile> prune(List<StoredFile> files) {
    boolean testsEachFile = !fileFields.isEmpty();
    Map<String, Directory> directories = new HashMap<>();
    List<StoredFile> kept = new ArrayList<>();
    for (StoredFile file : files) {
      Directory directory =
          directories.computeIfAbsent(file.directory(), unused -> new Directory(file));
      if (directory.mayMatch && (!testsEachFile || directory.mayMatch(file))) {
        directory.checkKeys(file);
        kept.add(file);
      }
    }
    return kept;
  }

  @Override
  public Verdict decide(String folder, OptionalInt deeper) {
    var subtree = new Subtree(folder, keys.textUnder(folder, deeper));
    if (!ValueRange.mayMatch(filter, subtree.ranges::get)) {
      return Verdict.SKIP;
    }
    return subtree.isSettled(filter) ? Verdict.TAKE : Verdict.LOOK_INSIDE;
  }

  private Map<ColumnPath, ValueRange> ranges(Function<ColumnPath, ValueRange> rangeOf) {
    return filtered.stream().collect(Collectors.toMap(name -> name, rangeOf));
  }

  private ValueRange keyRange(ColumnPath name, Map<String, @Nullable String> texts) {
    KeyColumn key = columns.key(name);
    if (key != null) {
      return key.range(texts.get(keys.names().key(key.key())));
    }
    PartitionedColumn bound = columns.bound(name);
    return bound == null ? ValueRange.UNKNOWN : bound.range(texts, keys.names());
  }

  /** Covers the files directly in one folder, whose keys are all known. */
  private final class Directory {
    final Map<String, @Nullable String> texts;
    final Map<ColumnPath, ValueRange> ranges;
    final boolean mayMatch;
    boolean isChecked;

    Directory(StoredFile anyFile) {
      texts = keys.textOf(anyFile);
      ranges = ranges(name -> keyRange(name, texts));
      mayMatch = ValueRange.mayMatch(filter, ranges::get);
    }

    boolean mayMatch(StoredFile file) {
      return ValueRange.mayMatch(
          filter,
          name -> {
            FileField field = fileFields.get(name);
            return field == null ? ranges.get(name) : ValueRange.of(field.of(file));
          });
    }

    /** Reports a bad key during planning, since it would otherwise fail a task. */
    void checkKeys(StoredFile file) {
      if (!isChecked) {
        keys.valuesOf(file, texts);
        isChecked = true;
      }
    }
  }

  /** Covers all the files under a folder, which may have further keys below it. */
  private final class Subtree {
    final String folder;
    final Map<String, @Nullable String> texts;
    final Map<ColumnPath, ValueRange> ranges;

    Subtree(String folder, Map<String, @Nullable String> texts) {
      this.folder = folder;
      this.texts = texts;
      this.ranges = ranges(this::range);
    }

    /**
     * Returns whether a predicate that may match here may also match in every folder below. This
     * only chooses how to list, since the files found are pruned in any case.
     */
    boolean isSettled(Predicate predicate) {
      if (predicate instanceof Predicate.And and) {
        return and.terms().stream().allMatch(this::isSettled);
      } else if (predicate instanceof Predicate.Or or) {
        return or.terms().stream()
            .anyMatch(term -> ValueRange.mayMatch(term, ranges::get) && isSettled(term));
      }
      var condition = (Predicate.Condition) predicate;
      ColumnPath name = condition.column();
      FileField field = fileFields.get(name);
      PartitionedColumn bound = columns.bound(name);
      if (field != null
          ? field.followsFolder()
          : bound != null && bound.awaitsKey(texts, keys.names())) {
        return mayMatchThroughout(condition, requireNonNull(ranges.get(name)));
      }
      // Spark adds IS NOT NULL for every join key, and one null folder is not worth a walk.
      return !isAwaitedKey(name) || condition.equals(new Predicate.IsNull(name, true));
    }

    private ValueRange range(ColumnPath name) {
      FileField field = fileFields.get(name);
      if (field != null) {
        return field.under(folder);
      }
      return isAwaitedKey(name) ? ValueRange.UNKNOWN : keyRange(name, texts);
    }

    private boolean isAwaitedKey(ColumnPath name) {
      KeyColumn key = columns.key(name);
      return key != null && !texts.containsKey(keys.names().key(key.key()));
    }
  }

  /** Returns whether the condition may match in every narrower range within this one. */
  private static boolean mayMatchThroughout(Predicate.Condition condition, ValueRange range) {
    if (condition instanceof Predicate.IsNull
        || (condition instanceof Predicate.HasText has
            && (has.negated() || has.position() != Predicate.TextPosition.START))) {
      return true;
    }
    // Any other condition holds on one interval, or at all but a few points, so the ends decide.
    return Stream.of(range.min(), range.max())
        .allMatch(end -> end != null && ValueRange.of(end).mayMatch(condition));
  }
}
