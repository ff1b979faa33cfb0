package io.esqlfed.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;

class LauncherOptionsTest {
  @Test
  void theLauncherOpensEachBasePackageThatSparksOwnDoes() throws IOException {
    List<String> needed =
        Pattern.compile("--add-opens=java\\.base/([\\w.]+)")
            .matcher(JavaModuleOptions.defaultModuleOptions())
            .results()
            .map(found -> found.group(1))
            .toList();
    String opened =
        StringUtils.substringBetween(Files.readString(Path.of("esqlfed")), "for package in", ";");

    assertThat(StringUtils.split(opened)).containsAll(needed);
  }
}
