package io.esqlfed.console;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;

/**
 * Reads lines as the terminal gives them. It serves under spark-submit, where JLine may be absent.
 */
final class PlainPrompt implements Prompt {
  private final BufferedReader lines;
  private final PrintWriter err;

  PlainPrompt(Shell shell) {
    lines = new BufferedReader(shell.in());
    err = shell.err();
  }

  @Override
  public Optional<String> read() throws IOException {
    var text = new StringBuilder();
    do {
      err.append(text.isEmpty() ? FIRST_LINE : NEXT_LINE).flush();
      String line = lines.readLine();
      if (line == null) {
        return text.isEmpty() ? Optional.empty() : Optional.of(text.toString());
      }
      text.append(line).append('\n');
    } while (!Prompt.isComplete(text.toString()));
    return Optional.of(text.toString());
  }
}
