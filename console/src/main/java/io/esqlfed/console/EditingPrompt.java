package io.esqlfed.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.Buffer;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Reference;
import org.jline.reader.UserInterruptException;
import org.jline.reader.Widget;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements through JLine, with line editing and a history that lasts. */
final class EditingPrompt implements Prompt {
  private static final Pattern MAY_HOLD_SECRET =
      Pattern.compile("(?i)secret|password|session[._]?token|access[._]?key");

  private final Terminal terminal;
  private final LineReader reader;

  EditingPrompt(Path history) throws IOException {
    if (!Files.exists(history)) {
      Files.createDirectories(history.getParent());
      Files.createFile(
          history,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
    terminal = TerminalBuilder.builder().system(true).encoding(UTF_8).build();
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new WholeStatements())
            .history(new DiscreetHistory())
            .variable(LineReader.HISTORY_FILE, history)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, NEXT_LINE)
            // Exclamation marks and backslashes belong to the SQL.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .build();
    KeyMap<Binding> keys = requireNonNull(reader.getKeyMaps().get(LineReader.MAIN));
    keys.bind(new Reference(LineReader.SELF_INSERT), "\t");
    keys.bind((Widget) this::deleteOrQuit, KeyMap.ctrl('D'));
  }

  /** JLine itself quits only on a statement's first line. */
  private boolean deleteOrQuit() {
    Buffer typed = reader.getBuffer();
    if (typed.cursor() == typed.length() && typed.prevChar() == '\n') {
      throw new EndOfFileException();
    }
    return typed.delete();
  }

  @Override
  public Optional<String> read() {
    try {
      return Optional.of(reader.readLine(FIRST_LINE));
    } catch (UserInterruptException e) {
      return Optional.of("");
    } catch (EndOfFileException e) {
      return Optional.empty();
    }
  }

  @Override
  public void onInterrupt(Runnable action) {
    terminal.handle(Terminal.Signal.INT, signal -> action.run());
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }

  /** Makes Enter start another line until a semicolon ends the statement. */
  private static final class WholeStatements extends DefaultParser {
    WholeStatements() {
      setEscapeChars(null);
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE && !Prompt.isComplete(line)) {
        throw new EOFError(-1, -1, "The statement has no semicolon");
      }
      return super.parse(line, cursor, context);
    }
  }

  private static final class DiscreetHistory extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
      if (!MAY_HOLD_SECRET.matcher(line).find()) {
        super.add(time, line);
      }
    }
  }
}
