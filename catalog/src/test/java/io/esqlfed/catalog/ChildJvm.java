package io.esqlfed.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs another Java process, which does not outlive its test. */
public final class ChildJvm implements AutoCloseable {
  private final Process process;
  private final Path log;

  /** Starts the process, and sends its standard output and error to {@code log}. */
  public ChildJvm(
      List<String> classpath, List<String> arguments, Map<String, String> environment, Path log)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("--add-opens"))
        .forEach(command::add);
    command.addAll(
        List.of(
            "-Xmx1g",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            String.join(File.pathSeparator, classpath)));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    this.process = builder.start();
    this.log = log;
  }

  public static List<String> ownClasspath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  public void awaitSuccess() throws IOException, InterruptedException {
    boolean succeeded = process.waitFor(10, TimeUnit.MINUTES) && process.exitValue() == 0;
    assertThat(succeeded)
        .as("success of the process that logged:%n%s", Files.readString(log))
        .isTrue();
  }

  public boolean isRunning() {
    return process.isAlive();
  }

  public void assertRunning() throws IOException {
    assertThat(process.isAlive())
        .as("life of the process that logged:%n%s", Files.readString(log))
        .isTrue();
  }

  /** Kills the process without letting it finish what it is doing. */
  public void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    kill();
  }
}
