package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Matches a file's column names to a schema's, following {@code spark.sql.caseSensitive}. */
public enum NameMatching {
  EXACT,
  /** An exact match wins, and otherwise names match ignoring case. */
  IGNORE_CASE;

  public static final int UNMATCHED = -1;

  /** Names that this matching cannot tell apart have equal keys. */
  public String key(String name) {
    return this == EXACT ? name : name.toLowerCase(Locale.ROOT);
  }

  public String key(ColumnPath path) {
    return key(path.dotted());
  }

  /** Returns whether a path names a field of the struct, at any depth. */
  boolean isInside(ColumnPath path, ColumnPath struct) {
    return key(path.quoted()).startsWith(key(struct.quoted()) + ".");
  }

  /** Returns the keys of all the parents of these paths. */
  public Set<String> parentKeys(Stream<ColumnPath> paths) {
    return paths
        .flatMap(path -> path.parents().stream())
        .map(this::key)
        .collect(Collectors.toSet());
  }

  /**
   * Returns, for each of one file's names, the index of its source or {@link #UNMATCHED}. No source
   * is matched twice: a name's second occurrence takes that source's second occurrence.
   */
  public int[] bind(List<String> names, List<String> sources) {
    int[] bound = new int[names.size()];
    Arrays.fill(bound, UNMATCHED);
    var taken = new BitSet();
    EXACT.bindRest(names, sources, bound, taken);
    if (this != EXACT && taken.cardinality() < bound.length) {
      bindRest(names, sources, bound, taken);
    }
    return bound;
  }

  /**
   * Binds paths as {@link #bind} does names. Equal segments match first. Then the paths that are
   * left match by their dotted text, if the source allows that.
   */
  public int[] bindPaths(
      List<ColumnPath> paths, List<ColumnPath> sources, IntPredicate takesDotted) {
    int[] bound =
        bind(
            paths.stream().map(ColumnPath::quoted).toList(),
            sources.stream().map(ColumnPath::quoted).toList());
    var taken = new BitSet();
    IntStream.concat(
            IntStream.of(bound).filter(source -> source != UNMATCHED),
            IntStream.range(0, sources.size()).filter(takesDotted.negate()))
        .forEach(taken::set);
    if (taken.cardinality() < sources.size()) {
      List<String> dotted = paths.stream().map(ColumnPath::dotted).toList();
      List<String> dottedSources = sources.stream().map(ColumnPath::dotted).toList();
      EXACT.bindRest(dotted, dottedSources, bound, taken);
      bindRest(dotted, dottedSources, bound, taken);
    }
    return bound;
  }

  private void bindRest(List<String> names, List<String> sources, int[] bound, BitSet taken) {
    Map<String, Deque<Integer>> free = new HashMap<>();
    for (int i = taken.nextClearBit(0); i < sources.size(); i = taken.nextClearBit(i + 1)) {
      free.computeIfAbsent(key(sources.get(i)), unused -> new ArrayDeque<>(1)).add(i);
    }
    for (int i = 0; i < bound.length; i++) {
      Deque<Integer> candidates = bound[i] == UNMATCHED ? free.get(key(names.get(i))) : null;
      if (candidates != null && !candidates.isEmpty()) {
        bound[i] = candidates.remove();
        taken.set(bound[i]);
      }
    }
  }

  /**
   * Makes the names distinct to Spark. Of two that clash, the later gets the first free suffix of
   * {@code _2}, {@code _3} and so on.
   */
  public List<String> distinct(List<String> names) {
    Set<String> used = names.stream().map(this::key).collect(Collectors.toCollection(HashSet::new));
    Map<String, Integer> lastSuffix = new HashMap<>();
    List<String> result = new ArrayList<>();
    for (String name : names) {
      Integer last = lastSuffix.putIfAbsent(key(name), 1);
      if (last == null) {
        result.add(name);
        continue;
      }
      int suffix = last + 1;
      while (!used.add(key(name + "_" + suffix))) {
        suffix++;
      }
      lastSuffix.put(key(name), suffix);
      result.add(name + "_" + suffix);
    }
    return result;
  }
}
