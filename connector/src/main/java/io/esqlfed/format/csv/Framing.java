package io.esqlfed.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Defines, as a state machine, where a dialect's fields and records end. It does not depend on
 * schemas or error modes, so every task agrees on it.
 */
final class Framing {
  static final int LINE_START = 0;

  /** Only spaces have followed the delimiter, so a quote would open the field. */
  static final int FIELD_START = 1;

  static final int UNQUOTED = 2;
  static final int QUOTED = 3;

  /** A quote here is a doubled one. */
  static final int AFTER_QUOTE = 4;

  /** Only spaces have followed the closing quote. */
  static final int PADDING = 5;

  static final int ESCAPED_UNQUOTED = 6;
  static final int ESCAPED_QUOTED = 7;
  static final int COMMENT = 8;

  /** This state plus n has matched n + 1 bytes of the comment prefix. */
  private static final int COMMENT_PREFIX = 9;

  private static final LoadingCache<Dialect, Framing> COMPILED =
      Caffeine.newBuilder().maximumSize(64).executor(Runnable::run).build(Framing::new);

  private final Dialect dialect;
  private final byte[] comment;
  private final int[] table;

  private Framing(Dialect dialect) {
    this.dialect = dialect;
    comment = dialect.comment().getBytes(UTF_8);
    table = new int[(COMMENT_PREFIX + comment.length) << 8];
    Arrays.setAll(table, index -> transition(index >> 8, (byte) index));
  }

  static Framing of(Dialect dialect) {
    return COMPILED.get(dialect);
  }

  static boolean isQuoted(int state) {
    return state == QUOTED || state == ESCAPED_QUOTED;
  }

  Dialect dialect() {
    return dialect;
  }

  int next(int state, byte b) {
    return table[state << 8 | (b & 0xff)];
  }

  /** Returns whether the line is a comment. The array must extend past the line's end. */
  boolean startsComment(byte[] bytes, int at) {
    int matched = 0;
    while (matched < comment.length && bytes[at + matched] == comment[matched]) {
      matched++;
    }
    return matched > 0 && matched == comment.length;
  }

  BitSet reachableStates() {
    var reached = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(LINE_START));
    while (!pending.isEmpty()) {
      int state = pending.pop();
      if (!reached.get(state)) {
        reached.set(state);
        IntStream.range(0, 256).map(b -> next(state, (byte) b)).distinct().forEach(pending::push);
      }
    }
    return reached;
  }

  private int transition(int state, byte b) {
    if (state != LINE_START && state < COMMENT_PREFIX) {
      return inRecord(state, b);
    }
    int matched = state == LINE_START ? 0 : state - COMMENT_PREFIX + 1;
    if (matched < comment.length && b == comment[matched]) {
      return matched + 1 == comment.length ? COMMENT : COMMENT_PREFIX + matched;
    }
    // The line is a record after all, and what was matched is its start.
    int asRecord = FIELD_START;
    for (int i = 0; i < matched; i++) {
      asRecord = inRecord(asRecord, comment[i]);
    }
    return inRecord(asRecord, b);
  }

  private int inRecord(int state, byte b) {
    if (Dialect.isLineEnd(b) && !dialect.spansLines()) {
      return LINE_START;
    }
    return switch (state) {
      case COMMENT -> Dialect.isLineEnd(b) ? LINE_START : COMMENT;
      case ESCAPED_QUOTED -> QUOTED;
      case ESCAPED_UNQUOTED -> UNQUOTED;
      case QUOTED ->
          b == dialect.quote() ? AFTER_QUOTE : b == dialect.escape() ? ESCAPED_QUOTED : QUOTED;
      default -> outsideQuotes(state, b);
    };
  }

  private int outsideQuotes(int state, byte b) {
    if (Dialect.isLineEnd(b)) {
      return LINE_START;
    } else if (b == dialect.delimiter()) {
      return FIELD_START;
    } else if (b == dialect.quote()) {
      return state == FIELD_START || state == AFTER_QUOTE ? QUOTED : UNQUOTED;
    } else if (b == dialect.escape() && !dialect.quotes()) {
      return ESCAPED_UNQUOTED;
    } else if (b == ' ' && state != UNQUOTED) {
      return state == FIELD_START ? FIELD_START : PADDING;
    }
    return UNQUOTED;
  }
}
