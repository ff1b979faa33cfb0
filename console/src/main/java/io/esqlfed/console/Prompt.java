package io.esqlfed.console;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** Asks a person for statements. */
interface Prompt extends Closeable {
  String FIRST_LINE = "fed> ";
  String NEXT_LINE = "...> ";

  static boolean isExit(String text) {
    return text.matches("(?i)\\s*(exit|quit)[\\s;]*");
  }

  static boolean isComplete(String text) {
    return isExit(text) || SqlScript.isComplete(text);
  }

  /** Returns text that holds whole statements, perhaps none, or nothing at the end of the input. */
  Optional<String> read() throws IOException;

  /** Sets what Ctrl-C does while a statement runs. */
  default void onInterrupt(Runnable action) {}

  @Override
  default void close() throws IOException {}
}
