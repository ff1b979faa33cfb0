package io.esqlfed.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.e2e.SparkExtension;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringReader;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests the serve command with curl, while a Spark session uses the same catalog. */
class ServeIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private Thread serving;
  private String url;
  private String key;

  @BeforeEach
  @Timeout(120)
  void serve() throws IOException {
    var out = new PipedWriter();
    var printed = new BufferedReader(new PipedReader(out));
    var shell =
        new Shell(
            new StringReader(""),
            out,
            new PrintWriter(System.err, true, UTF_8),
            spark.folder(),
            false);
    serving = new Thread(() -> Main.run(shell, "serve", "--port", "0"));
    serving.start();
    String link = printed.lines().filter(line -> line.contains("/#key=")).findFirst().orElseThrow();
    url = link.substring(link.indexOf("http"), link.indexOf("/#key="));
    key = link.substring(link.indexOf('=') + 1);

    spark.session().conf().set("spark.sql.catalog.fed", "io.esqlfed.catalog.EsqlfedCatalog");
    spark.session().conf().set("spark.sql.catalog.fed.location", spark.path(".esqlfed"));
  }

  @AfterEach
  void stop() throws InterruptedException {
    serving.interrupt();
    serving.join();
  }

  /** Returns the response's body, a space, and its status. */
  private String curl(String method, String path, String body) throws Exception {
    var curl =
        new ProcessBuilder(
            "curl",
            "-sS",
            "--noproxy",
            "*",
            "-w",
            " %{http_code}",
            "-X",
            method,
            url + path,
            "-H",
            "Authorization: ApiKey " + key,
            "-H",
            "Content-Type: application/json",
            "--data-binary",
            body.replace('\'', '"'));
    return CommandResult.of(curl, spark.folder()).results();
  }

  @Test
  void aRunningSessionSeesEachChangeThatCurlMakes() throws Exception {
    String resource = "'resource': '" + spark.write("a.csv", "n\n7\n") + "'";
    String acknowledged = "{\"acknowledged\":true} 200";
    assertThat(url).startsWith("http://127.0.0.1:");
    assertThat(spark.rows("SHOW TABLES IN fed.default")).isEmpty();

    assertThat(
            curl(
                "PUT",
                "/_query/data_source/lake",
                "{'type': 's3', 'settings': {'auth': 'anonymous'}}"))
        .isEqualTo(acknowledged);
    assertThat(spark.rows("SHOW NAMESPACES IN fed")).containsExactlyInAnyOrder("default", "lake");
    assertThat(curl("GET", "/_query/data_source", ""))
        .isEqualTo(
            "{\"data_sources\":[{\"name\":\"lake\",\"type\":\"s3\",\"settings\":{\"auth\":\"anonymous\"}}]} 200");

    assertThat(curl("PUT", "/_query/dataset/a", "{" + resource + "}")).isEqualTo(acknowledged);
    assertThat(spark.rows("SELECT * FROM fed.a")).containsExactly("7");
    assertThat(
            curl(
                "PUT",
                "/_query/dataset/a",
                "{" + resource + ", 'settings': {'header_row': false}}"))
        .isEqualTo(acknowledged);
    assertThat(spark.rows("SELECT * FROM fed.a")).containsExactly("n", "7");
    assertThat(curl("GET", "/_query/dataset/a*?pretty", ""))
        .contains("\"header_row\" : false")
        .endsWith(" 200");

    assertThat(curl("DELETE", "/_query/dataset/a", "")).isEqualTo(acknowledged);
    assertThatThrownBy(() -> spark.rows("SELECT * FROM fed.a"))
        .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
    assertThat(curl("DELETE", "/_query/data_source/lake", "")).isEqualTo(acknowledged);
    assertThat(spark.rows("SHOW NAMESPACES IN fed")).containsExactly("default");
  }

  @Test
  void curlIsToldOfALargeBodyAndAWrongKey() throws Exception {
    Path large = spark.write("large.json", " ".repeat(3 << 20));

    assertThat(curl("PUT", "/_query/dataset/a", "@" + large)).endsWith("\"status\":413} 413");
    key = "wrong";
    assertThat(curl("GET", "/_query/dataset", "")).endsWith("\"status\":401} 401");
  }
}
