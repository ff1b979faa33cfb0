package io.esqlfed.console;

import io.esqlfed.EsqlfedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Option;

/** Takes a dataset's settings, from the command line or from files that it names. */
final class SettingOptions {
  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description =
          "A dataset setting, such as error_mode=skip_row. NAME=@FILE takes the value from a file.")
  Map<String, String> given = new LinkedHashMap<>();

  Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>(given);
    values.replaceAll(SettingOptions::valueOf);
    return values;
  }

  /** A lone at sign is a delimiter or a comment's start, and a doubled one stands for one. */
  private static String valueOf(String name, String text) {
    if (!text.startsWith("@") || text.length() == 1) {
      return text;
    } else if (text.startsWith("@@")) {
      return text.substring(1);
    }
    try {
      // Editors add a line end, and some a byte order mark.
      return StringUtils.removeStart(
          StringUtils.chomp(Files.readString(Path.of(text.substring(1)))), "\uFEFF");
    } catch (IOException e) {
      throw new EsqlfedException(
          "Cannot read %s as UTF-8 text for --set %s. If the value itself starts with @, write @@"
              .formatted(text.substring(1), name),
          e);
    }
  }
}
