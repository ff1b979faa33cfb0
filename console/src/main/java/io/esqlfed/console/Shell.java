package io.esqlfed.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.console.output.Terminal;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Path;

/** Holds a command's streams. Only results go to {@code out}. Interactive means a terminal. */
record Shell(Reader in, Writer out, PrintWriter err, Path home, boolean interactive) {
  static Shell ofThisProcess() {
    // Some newer JDKs otherwise report a console even when the streams are pipes.
    System.getProperties().putIfAbsent("jdk.console", "java.base");
    // System.out would swallow a failed write, and a query piped to head would run to its end.
    var out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8);
    return new Shell(
        new BufferedReader(new InputStreamReader(System.in, UTF_8.newDecoder())),
        new BufferedWriter(out),
        new PrintWriter(System.err, true, UTF_8),
        Path.of(System.getProperty("user.home")),
        processHasTerminal());
  }

  @SuppressWarnings("SystemConsoleNull") // The JDK's own provider, chosen above, does give null.
  static boolean processHasTerminal() {
    return System.console() != null;
  }

  void println(String line) throws IOException {
    out.append(line).append('\n').flush();
  }

  /** Prints to standard error. The text may quote a file, so control characters are escaped. */
  void note(String text) {
    text.lines().map(Terminal::printable).forEach(err::println);
  }

  void error(String message) {
    note("error: " + message);
  }
}
