package io.esqlfed.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** Runs a command at a terminal, through util-linux's {@code script}, and types into it. */
final class PseudoTerminal implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final Path screen;
  private final Process process;
  private int seen;

  PseudoTerminal(ProcessBuilder program, String command, Path home) throws IOException {
    screen = Files.createTempFile(home, "screen", "");
    program
        .environment()
        .putAll(
            Map.of(
                "TERM", "xterm", "SHELL", "/bin/bash", "ESQLFED_JAVA_OPTS", "-Duser.home=" + home));
    process =
        program
            .command("script", "-qefc", "stty cols 200 rows 50; exec " + command, "/dev/null")
            .redirectErrorStream(true)
            .redirectOutput(screen.toFile())
            .start();
  }

  /** Waits for text that comes after all that was waited for. */
  void await(String text) throws IOException, InterruptedException {
    assertThat(appears(text, PATIENCE)).as("%s in %s", text, shown()).isTrue();
  }

  void answer(String prompt, String keys) throws IOException, InterruptedException {
    await(prompt);
    type(keys);
  }

  /** Presses Ctrl-C until the text appears, since one between two statements cancels neither. */
  void interruptUntil(String text) throws IOException, InterruptedException {
    while (!appears(text, Duration.ofSeconds(2))) {
      type("\u0003");
    }
  }

  int exitStatus() throws InterruptedException {
    return process.waitFor();
  }

  private void type(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  private boolean appears(String text, Duration patience) throws IOException, InterruptedException {
    for (long i = patience.dividedBy(POLL); i > 0; i--) {
      int at = shown().indexOf(text, seen);
      if (at >= 0) {
        seen = at + text.length();
        return true;
      }
      Thread.sleep(POLL.toMillis());
    }
    return false;
  }

  private String shown() throws IOException {
    return new String(Files.readAllBytes(screen), UTF_8);
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
