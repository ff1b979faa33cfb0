package io.esqlfed.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.e2e.SparkExtension;
import io.esqlfed.setting.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
  private static final String ORDERS = Path.of("examples/data/orders").toAbsolutePath().toString();

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private CommandResult run(String... args) {
    return CommandResult.of(spark.folder(), "", false, args);
  }

  @Test
  void queryRunsSqlOverTheFilesAndTheirMetadata() {
    String sql = "SELECT year, _file.name, count(*) AS n FROM t GROUP BY ALL ORDER BY year";

    assertThat(run("query", ORDERS, sql).results())
        .isEqualTo(
            """
            year  name             n
            ----  -------------  ---
            2025  orders.csv.gz  520
            2026  orders.csv     680
            """);
  }

  @Test
  void queryWithNoSqlShowsTheFirstRowsAndSaysSo() {
    CommandResult run =
        run(
            "query",
            ORDERS,
            "--output",
            "csv",
            "--set",
            "mappings={\"dynamic\": false, \"properties\": {\"order_id\": {\"type\": \"long\"}}}");

    assertThat(run.results()).startsWith("order_id,year,month\n").hasLineCount(21);
    assertThat(run.err()).contains("first 20 rows");
  }

  @Test
  void indexReadsOnlyNewFilesAndQueryFindsTheIndex() {
    spark.write("logs/a.csv", "id,name\n1,x\n");
    String logs = spark.path("logs");
    assertThat(run("index", logs, "--columns", "name").results())
        .startsWith("Files indexed: 1 of 1. Files read: 1.");
    spark.write("logs/b.csv", "id,name\n2,y\n");

    assertThat(run("index", logs).results()).startsWith("Files indexed: 2 of 2. Files read: 1.");
    assertThat(
            run(
                    "query",
                    logs + "/",
                    "SELECT DISTINCT state, bloom_columns FROM t.index",
                    "-o",
                    "csv")
                .results())
        .isEqualTo("state,bloom_columns\nindexed,name\n");

    run("index", logs, "--drop").results();
    assertThat(run("index", logs, "--drop").err()).contains("has no index named default");
  }

  @Test
  void theExampleEventsHoldTwoBadLines() {
    String sql = "SELECT count(*) AS n FROM t; SELECT line FROM t.rejects ORDER BY line";

    assertThat(
            run("query", "examples/data/events", sql, "--set", "error_mode=skip_row", "-o", "csv")
                .results())
        .isEqualTo("n\n298\nline\n42\n78\n");
  }

  @Test
  void aResultOfManyPartitionsIsStreamedWholeAndInOrder() {
    String file = spark.write("a.csv", "n\n1\n").toString();
    String sql = "SELECT id FROM range(0, 5000, 1, 7) WHERE id < 100 OR id >= 2500";

    assertThat(
            run("query", file, sql, "--output", "CSV")
                .results()
                .lines()
                .skip(1)
                .map(Integer::valueOf))
        .isEqualTo(IntStream.range(0, 5000).filter(id -> id < 100 || id >= 2500).boxed().toList());
  }

  @Test
  void aPlanKeepsItsLinesAndResultsAreSetApart() {
    assertThat(
            run("query", ORDERS, "SELECT 1 AS a; EXPLAIN SELECT * FROM t WHERE year = 2026")
                .results())
        .startsWith("a\n-\n1\n\n== Physical Plan ==\n")
        .contains("year = 2026");
  }

  @Test
  void nestedValuesPrintAsJson() {
    String sql = "SELECT array(named_struct('d', DATE '2026-03-01'), null) AS a, map(1, 2.50) AS m";

    assertThat(run("sql", sql, "-o", "json").results())
        .isEqualTo("{\"a\":[{\"d\":\"2026-03-01\"},null],\"m\":{\"1\":2.50}}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          1; query|DIR/missing.csv; missing.csv
          1; query|DIR/a.csv|--set|delimter=,; delimiter
          1; query|DIR/a.csv|SELECT m FROM t; `m`
          1; query|DIR/a.csv|SELEC 1; SELEC
          1; query|DIR/a.csv|SELECT * FROM u; no table u
          1; query|DIR/a.csv|SELECT summ(n) FROM t; summ
          1; query|DIR/a.csv|SELECT raise_error(n) FROM t; oops
          1; query|DIR/a.csv|SELECT * FROM t|--set|mappings={"properties":{"n":{"type":"long"}}}; line 2
          1; describe|DIR/missing; missing
          1; sql|-f|DIR/missing.sql; missing.sql
          1; serve|--port|70000; --port
          1; serve|--api-key|; --api-key
          2; query; RESOURCE
          2; query|DIR/a.csv|--output|xml; xml
          2; qeury; qeury
          """)
  void aMistakeIsOneShortMessage(int status, String args, String named) {
    spark.write("a.csv", "n\noops\n");

    CommandResult run = run(args.replace("DIR", spark.folder().toString()).split("\\|", -1));

    assertThat(run.status()).isEqualTo(status);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .startsWith("error: ")
        .contains(named)
        .doesNotContain("Exception", "\tat ")
        .hasSizeLessThan(500);
  }

  @Test
  void describeShowsColumnsFilesPartitionsAndWarnings() {
    spark.write("data/k=1/a.csv", "n,zip\n1,007\n");
    spark.write("data/k=2/b.csv", "n\n2\n");

    assertThat(run("describe", spark.path("data")).results().replaceAll(" +", " "))
        .contains("Format: csv", "Files: 2 (16 bytes)", "n bigint inferred", "zip string inferred")
        .contains("k int 1, 2", "k=2/b.csv 4")
        .containsPattern("warning: .*zip");
    assertThat(spark.folder().resolve(".esqlfed")).doesNotExist();
  }

  @Test
  void theMappingsThatDescribePrintsGiveTheSameRows() {
    String file =
        spark
            .write(
                "a.csv",
                "n,day,at,seen,zip\n1.5,31/12/2026,2026-03-01 10:00:00,3/31/2026 9:30:05 PM,007\n")
            .toString();

    String mappings = run("describe", file, "--mappings").results();

    assertThat(Json.parse("", mappings).findValuesAsText("type"))
        .startsWith("double", "local_date", "timestamp_ntz");
    assertThat(run("query", file, "--set", "mappings=" + mappings).results())
        .isEqualTo(run("query", file).results());
  }

  @Test
  void theMappingsThatDescribePrintsKeepWhatOneFileProvedForAnother() {
    spark.write("in/a.csv", "n;share;day;s\n1.250,5;0.5;31/12/2026;\"say \\\"hi\\\"; go\"\n");
    spark.write("in/b.csv", "n;share;day;s\n1.250;1.125;01/02/2026;\"C:\\\\tmp\"\n");
    spark.write("in/c.csv", "n,share,day,s\n1.250,2,2/13/2026,x\n");
    String folder = spark.path("in");

    String mappings = run("describe", folder, "--mappings").results();

    assertThat(run("query", folder, "--set", "mappings=" + mappings, "-o", "csv").results())
        .isEqualTo(run("query", folder, "-o", "csv").results())
        .contains("1250.0,1.125,2026-02-01,C:\\tmp", "1.25,2.0,2026-02-13,x");
  }

  @Test
  void theMappingsThatDescribePrintsKeepRepeatedNamesAndNamesOfKeys() {
    spark.write("in/k=3/a.csv", "k,name,name\n7,a,b\n");
    String folder = spark.path("in");

    String mappings = run("describe", folder, "--mappings").results();

    assertThat(run("query", folder, "--set", "mappings=" + mappings, "-o", "csv").results())
        .isEqualTo(run("query", folder, "-o", "csv").results())
        .contains("7,a,b,3");
  }

  @Test
  void theMappingsThatDescribePrintsKeepKeysThatAreObjectsInSomeRecords() {
    String file =
        spark
            .write(
                "a.ndjson",
                "{\"s\":\"x\",\"l\":[1],\"n\":1}\n{\"s\":{\"k\":1},\"l\":{\"k\":2},\"n\":{\"k\":3}}\n")
            .toString();

    String mappings = run("describe", file, "--mappings").results();

    assertThat(run("query", file, "--set", "mappings=" + mappings, "-o", "json").results())
        .isEqualTo(run("query", file, "-o", "json").results())
        .contains("\"s\":\"{\\\"k\\\":1}\"");
    String flat = run("describe", file, "--mappings", "--set", "flatten=true").results();
    assertThat(
            run("query", file, "--set", "mappings=" + flat, "--set", "flatten=true", "-o", "json")
                .results())
        .contains("\"l.k\":2", "\"n.k\":3");
  }

  @Test
  void theMappingsThatDescribePrintsKeepAParquetStructBesideAColumnOfItsDottedName() {
    String folder = spark.path("in");
    spark.session().sql("SELECT named_struct('a', 1) AS u, 2 AS `u.a`").write().parquet(folder);

    String mappings = run("describe", folder, "--mappings").results();

    assertThat(run("query", folder, "--set", "mappings=" + mappings, "-o", "csv").results())
        .isEqualTo(run("query", folder, "-o", "csv").results())
        .contains("u,u.a", "1}\",2");
  }

  @Test
  void sqlKeepsItsCatalogInTheHomeFolderUnderAPrivateKey() throws IOException {
    run("sql", "CREATE TABLE orders USING esqlfed OPTIONS (resource '" + ORDERS + "')").results();
    Path script = spark.write("count.sql", "-- How many?\nSELECT count(*) AS n FROM fed.orders;\n");

    assertThat(run("sql", "-f", script.toString(), "-o", "json").results())
        .isEqualTo("{\"n\":1200}\n");
    assertThat(run("describe", "fed.default.orders").results()).contains("postcode");
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(spark.folder().resolve(".esqlfed/key"))))
        .isEqualTo("rw-------");
  }

  @Test
  void aDefinitionFromANewerReleaseIsCalledThat() {
    spark.write(
        ".esqlfed/datasets/next.json",
        "{\"format_version\": 1, \"resource\": \"a.csv\", \"settings\": {\"later\": 1}}");

    for (CommandResult run : List.of(run("describe", "next"), run("sql", "SELECT * FROM next"))) {
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.err()).contains("'next' was made by a newer esqlfed", "'later'");
    }
  }

  @Test
  void theDefinitionThatDescribePrintsCopiesADataset() {
    String catalog = "--catalog=" + spark.path("other catalog");
    run(
            "sql",
            catalog,
            "CREATE TABLE a USING esqlfed COMMENT 'A' OPTIONS (resource '/gone/*.csv', delimiter ';', null_value '')")
        .results();

    String definition = run("describe", "a", "--definition", catalog).results();
    run("sql", catalog, "CREATE TABLE b USING esqlfed OPTIONS (definition r'" + definition + "')")
        .results();

    assertThat(run("describe", "b", "--definition", catalog).results())
        .isEqualTo(definition)
        .contains("null_value");
  }

  @Test
  void aScriptStopsAtAMistakeAndATerminalGoesOnWithTheNextEntry() {
    String typed = "SELECT 1 AS a; SELECT oops; SELECT 3 AS c;\nSELECT 2 AS b;\nexit\nSELECT 4;";

    CommandResult script = CommandResult.of(spark.folder(), typed, false, "sql", "-o", "csv");
    CommandResult terminal = CommandResult.of(spark.folder(), typed, true, "sql", "-o", "csv");

    assertThat(script.status()).isEqualTo(1);
    assertThat(script.out()).isEqualTo("a\n1\n");
    assertThat(terminal.results()).isEqualTo("a\n1\nb\n2\n");
    assertThat(terminal.err()).contains("fed> ", "oops", "were not run");
  }
}
