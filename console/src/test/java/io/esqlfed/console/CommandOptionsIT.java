package io.esqlfed.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.e2e.SparkExtension;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandOptionsIT {
  private static final Pattern EXAMPLE =
      Pattern.compile(
          "(--[a-z-]+)=\\S+\\s+(?:(?!--).)*?such\\s+as\\s+(\\S+)\\.\\s", Pattern.DOTALL);

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private CommandResult run(String... args) {
    return CommandResult.of(spark.folder(), "", false, args);
  }

  @ParameterizedTest
  @CsvSource({
    "query, query $, 2",
    "describe, describe $, 2",
    "index, index $, 3",
    "keys create, keys create k, 3"
  })
  void theExamplesInTheHelpWork(String command, String start, int examples) {
    String file =
        spark.write("a.ndjson", "{\"request_id\": 1, \"user\": {\"name\": \"x\"}}\n").toString();
    List<String> options =
        EXAMPLE
            .matcher(run((command + " --help").split(" ")).results())
            .results()
            .map(example -> example.group(1) + "=" + example.group(2))
            .toList();
    assertThat(options).hasSize(examples);

    run(Stream.concat(
                Stream.of(start.split(" ")).map(word -> word.replace("$", file)), options.stream())
            .toArray(String[]::new))
        .results();
  }

  @Test
  void aSettingComesFromAFile() {
    Path mappings =
        spark.write(
            "m.json",
            "\ufeff{\"properties\": {\"key\": {\"type\": \"keyword\", \"path\": \"id\"}}}\r\n");
    String file = spark.write("a.csv", "id@n\n07@x\n").toString();

    assertThat(
            run(
                    "query",
                    file,
                    "-o",
                    "json",
                    "--set",
                    "mappings=@" + mappings,
                    "--set",
                    "delimiter=@")
                .results())
        .isEqualTo("{\"key\":\"07\",\"n\":\"x\"}\n");
    assertThat(run("query", file, "--set", "mappings=@missing.json").err())
        .contains("Cannot read missing.json", "@@");
  }

  @Test
  void verticalOutputHasALineForEachColumn() {
    String file = spark.write("a.csv", "id,comment\n1,\"a\nb\"\n2,\n").toString();

    assertThat(run("query", file, "-o", "vertical").results())
        .isEqualTo(
            """
        -- row 1 --
        id       1
        comment  a\\nb
        -- row 2 --
        id       2
        comment  NULL
        """);
  }

  @Test
  void aPatternThatTheShellExpandedIsToldToBeQuoted() {
    String a = spark.write("a.csv", "n\n1\n").toString();
    String b = spark.write("b.csv", "n\n2\n").toString();

    for (CommandResult result :
        List.of(
            run("query", a, b),
            run("query", a, b, "SELECT 1"),
            run("query", a, b, a, "SELECT 1"),
            run("describe", a, b))) {
      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err()).contains("put it in quotes");
    }
  }

  @Test
  void keysAreMadeListedAndRevoked() {
    assertThat(
            run(
                    "keys",
                    "create",
                    "ci",
                    "--dataset",
                    "sales-*=read,manage_dataset",
                    "--data-source",
                    "lake=read",
                    "--grant",
                    "local_files")
                .results())
        .hasLineCount(1);

    assertThat(run("keys", "list").results())
        .isEqualTo(
            "ci --dataset 'sales-*=read,manage_dataset' --data-source 'lake=read' --grant local_files\n");
    assertThat(run("keys", "create", "ci", "--dataset", "*=read").err()).contains("already");
    assertThat(run("keys", "create", "other", "--dataset", "*=manage").err())
        .contains("no privilege 'manage'", "manage_dataset");
    run("keys", "revoke", "ci").results();
    assertThat(run("keys", "list").results()).isEmpty();
    assertThat(run("keys", "revoke", "ci").status()).isEqualTo(1);
  }
}
