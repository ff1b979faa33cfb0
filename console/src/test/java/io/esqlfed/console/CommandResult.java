package io.esqlfed.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.e2e.SparkExtension;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Holds what a command printed, and its exit status. */
public record CommandResult(int status, String out, String err) {
  /** Runs the command in this JVM, on a session of its own, as a new process would have. */
  static CommandResult of(Path home, String input, boolean interactive, String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    SparkExtension.newSession();
    int status =
        Main.run(
            new Shell(new StringReader(input), out, new PrintWriter(err), home, interactive), args);
    return new CommandResult(status, out.toString(), err.toString());
  }

  /**
   * Runs a program to its end. Its streams go to files in the folder, so it never waits on them.
   */
  public static CommandResult of(ProcessBuilder program, Path folder)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile(folder, "out", "");
    Path err = Files.createTempFile(folder, "err", "");
    Process process = program.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
    return new CommandResult(process.waitFor(), Files.readString(out), Files.readString(err));
  }

  /** Returns the results of the command, which must have succeeded. */
  public String results() {
    assertThat(status).as(err).isZero();
    return out;
  }
}
