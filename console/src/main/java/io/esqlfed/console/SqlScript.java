package io.esqlfed.console;

import io.esqlfed.EsqlfedException;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.util.Optional;

/**
 * Splits SQL text into statements at the semicolons outside quotes and comments. It reads nothing
 * past a statement's end, so it serves a terminal as well as a file.
 */
final class SqlScript {
  private static final int END = -1;

  private final PushbackReader in;
  private final StringBuilder text = new StringBuilder();
  private boolean endedInSemicolon;

  SqlScript(Reader in) {
    this.in = new PushbackReader(in);
  }

  /** Returns whether every statement in the text has its semicolon. */
  static boolean isComplete(String text) {
    var script = new SqlScript(new StringReader(text));
    try {
      while (script.next().isPresent()) {
        if (!script.endedInSemicolon) {
          return false;
        }
      }
      return true;
    } catch (IOException | EsqlfedException unclosedComment) {
      return false;
    }
  }

  /** Returns the next statement that holds more than comments, without its semicolon. */
  Optional<String> next() throws IOException {
    text.setLength(0);
    boolean hasCode = false;
    int c = in.read();
    for (; c != END && !(c == ';' && hasCode); c = in.read()) {
      text.append((char) c);
      if (c == '-' && take('-')) {
        copyLineComment();
      } else if (c == '/' && take('*')) {
        copyBlockComment();
      } else if (c == '\'' || c == '"' || c == '`') {
        copyQuoted(c, c != '`' && !startsRawString());
        hasCode = true;
      } else if (c != ';' && c != '\uFEFF' && !Character.isWhitespace(c)) {
        hasCode = true;
      }
      if (!hasCode) {
        text.setLength(0);
      }
    }
    endedInSemicolon = c != END;
    return hasCode ? Optional.of(text.toString().strip()) : Optional.empty();
  }

  /** Returns whether the quote that was just copied follows a lone r, as in r'C:\'. */
  private boolean startsRawString() {
    int prefix = text.length() - 2;
    return prefix >= 0
        && Character.toLowerCase(text.charAt(prefix)) == 'r'
        && (prefix == 0 || !Character.isJavaIdentifierPart(text.charAt(prefix - 1)));
  }

  /** An unclosed quote runs to the end, where Spark reports it. */
  private void copyQuoted(int quote, boolean hasEscapes) throws IOException {
    for (int c = copy(); c != END && c != quote; c = copy()) {
      if (c == '\\' && hasEscapes) {
        copy();
      }
    }
  }

  private void copyLineComment() throws IOException {
    int c = copy();
    while (c != END && c != '\n') {
      c = copy();
    }
  }

  private void copyBlockComment() throws IOException {
    int depth = 1;
    while (depth > 0) {
      int c = copy();
      if (c == END) {
        throw new EsqlfedException("A /* comment in the SQL is never closed");
      } else if (c == '*' && take('/')) {
        depth--;
      } else if (c == '/' && take('*')) {
        depth++;
      }
    }
  }

  private int copy() throws IOException {
    int c = in.read();
    if (c != END) {
      text.append((char) c);
    }
    return c;
  }

  private boolean take(char expected) throws IOException {
    int c = in.read();
    if (c == expected) {
      text.append(expected);
    } else if (c != END) {
      in.unread(c);
    }
    return c == expected;
  }
}
