package io.esqlfed.discovery;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a pattern to an automaton, so that matching never backtracks, and can stop at a folder
 * and resume from there. It is thread-safe.
 */
final class Glob {
  /** Some patterns have exponentially many states. Those past this many are not cached. */
  private static final int MAX_CACHED_STATES = 2_000;

  private static final int ASCII = 128;

  /** Consumes one character that passes the test or, with no test, moves on without one. */
  private record GlobNode(@Nullable IntPredicate test, List<Integer> next) {}

  /**
   * Points to the rest of a pattern. It has two entry nodes, because {@code **} spans folders only
   * where a segment starts, and after a brace group that depends on the alternative taken.
   */
  private record Rest(int atSegmentStart, int midSegment) {
    Rest(int node) {
      this(node, node);
    }
  }

  private static final int ACCEPT = 0;

  private final List<GlobNode> nodes =
      new ArrayList<>(List.of(new GlobNode(c -> false, List.of())));
  private final Map<BitSet, State> states = new ConcurrentHashMap<>();
  private final BitSet loops = new BitSet();
  private final BitSet slashes = new BitSet();
  private final State start;

  Glob(List<Token> tokens) {
    start = state(closure(List.of(compile(tokens, new Rest(ACCEPT)).atSegmentStart)));
  }

  static Glob of(String pattern) {
    return new Glob(PatternParser.parse(pattern));
  }

  static Glob ofAny(List<String> patterns) {
    return new Glob(List.of(new Token.Group(patterns.stream().map(PatternParser::parse).toList())));
  }

  State start() {
    return start;
  }

  boolean matches(String path, int from) {
    return start.after(path, from).matches();
  }

  /** Records how far matching has come. */
  final class State {
    private final BitSet live;
    private final @Nullable State[] successors = new State[ASCII];
    private final boolean isCached = states.size() < MAX_CACHED_STATES;

    private State(BitSet live) {
      this.live = live;
    }

    State after(String text, int from) {
      State state = this;
      for (int i = from; i < text.length() && !state.isDead(); ) {
        int c = text.codePointAt(i);
        state = state.after(c);
        i += Character.charCount(c);
      }
      return state;
    }

    boolean matches() {
      return live.get(ACCEPT);
    }

    /** Returns whether no further text can lead to a match. */
    boolean isDead() {
      return live.isEmpty();
    }

    /** Returns whether, at the start of a segment, a folder of any name may lead to a match. */
    boolean takesAnyFolder() {
      // No name holds a NUL, so only wildcards match these characters.
      return !after("\0\0\0\0\0\0\0\0\0\0\0\0/", 0).isDead();
    }

    /** Returns whether a match may lie in a subfolder. */
    boolean goesDeeper() {
      return reachable(live.stream().boxed().toList(), node -> true).stream()
          .anyMatch(node -> takes(node, '/'));
    }

    /** Threads may race to fill a successor, but they compute equal ones with final fields. */
    private State after(int c) {
      State next = c < ASCII ? successors[c] : null;
      if (next == null) {
        List<Integer> reached = new ArrayList<>();
        live.stream().filter(i -> takes(i, c)).forEach(i -> reached.addAll(nodes.get(i).next));
        next = state(closure(reached));
        if (c < ASCII && next.isCached) {
          successors[c] = next;
        }
      }
      return next;
    }
  }

  private State state(BitSet live) {
    State state = states.get(live);
    if (state == null) {
      state = new State(live);
      if (state.isCached) {
        states.put(live, state);
      }
    }
    return state;
  }

  private boolean takes(int node, int c) {
    IntPredicate test = nodes.get(node).test;
    return test != null && test.test(c);
  }

  /** Returns these nodes, and those that they lead to without consuming a character. */
  private BitSet closure(List<Integer> from) {
    return reachable(from, this::isFork);
  }

  private boolean isFork(int node) {
    return nodes.get(node).test == null;
  }

  private BitSet reachable(List<Integer> from, IntPredicate passes) {
    var seen = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(from);
    while (!pending.isEmpty()) {
      int node = pending.pop();
      if (!seen.get(node) && passes.test(node)) {
        pending.addAll(nodes.get(node).next);
      }
      seen.set(node);
    }
    return seen;
  }

  private Rest compile(List<Token> tokens, Rest end) {
    Rest rest = end;
    for (int i = tokens.size() - 1; i >= 0; i--) {
      rest = compile(tokens.get(i), rest);
    }
    return rest;
  }

  private Rest compile(Token token, Rest rest) {
    if (token instanceof Token.Literal literal) {
      boolean isSlash = literal.codePoint() == '/';
      int node =
          add(
              c -> c == literal.codePoint(),
              List.of(isSlash ? rest.atSegmentStart : rest.midSegment));
      slashes.set(node, isSlash);
      return new Rest(node);
    } else if (token instanceof Token.OneOf oneOf) {
      return new Rest(add(oneOf::holds, List.of(rest.midSegment)));
    } else if (token instanceof Token.Stars stars) {
      int star = repeat(c -> c != '/', List.of(rest.midSegment));
      return new Rest(stars.isPair() ? anySegments(star, rest) : star, star);
    }
    List<Rest> branches =
        ((Token.Group) token).alternatives().stream().map(each -> compile(each, rest)).toList();
    return new Rest(
        add(null, branches.stream().map(Rest::atSegmentStart).toList()),
        add(null, branches.stream().map(Rest::midSegment).toList()));
  }

  /** Compiles {@code **} at a segment's start. It spans folders only if the segment ends there. */
  private int anySegments(int star, Rest rest) {
    List<Integer> segmentEnds =
        reachable(List.of(rest.midSegment), node -> isFork(node) && !loops.get(node)).stream()
            .filter(node -> node == ACCEPT || slashes.get(node))
            .boxed()
            .toList();
    List<Integer> branches = new ArrayList<>(List.of(star));
    if (!segmentEnds.isEmpty()) {
      branches.add(repeat(c -> true, segmentEnds));
      // When it matches zero segments, it also skips the slash after it.
      segmentEnds.forEach(end -> branches.addAll(nodes.get(end).next));
    }
    return add(null, branches);
  }

  private int repeat(IntPredicate test, List<Integer> then) {
    List<Integer> branches = new ArrayList<>(then);
    int loop = add(null, branches);
    loops.set(loop);
    branches.add(add(test, List.of(loop)));
    return loop;
  }

  private int add(@Nullable IntPredicate test, List<Integer> next) {
    nodes.add(new GlobNode(test, next));
    return nodes.size() - 1;
  }
}
