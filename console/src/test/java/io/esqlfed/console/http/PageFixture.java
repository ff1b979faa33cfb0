package io.esqlfed.console.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.e2e.SparkExtension;
import java.io.IOException;
import java.time.Duration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives each test of the page a browser, and a server of its own. */
abstract class PageFixture {
  static final String NAMES = ".listing td:first-child";
  static final String SAVE = "main button.primary";
  static final String PREVIEW = "button[form=definition]";
  static final String PIN = ".mapping-note input[type=checkbox]";

  static Browser browser;

  @RegisterExtension final SparkExtension spark = new SparkExtension();
  TestServer server;

  @BeforeAll
  static void startBrowser() {
    browser = Browser.start();
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void startServer() throws IOException {
    server =
        new TestServer(
            spark.folder().resolve("catalog"),
            new Previews(spark::session, Duration.ofSeconds(90)));
  }

  @AfterEach
  void stopServer() {
    browser.reset();
    server.close();
    assertThat(browser.consoleErrors()).isEmpty();
  }

  void open() {
    browser.open(server.url("/#key=" + TestServer.KEY));
    browser.expect("h1", "Datasets");
  }

  /** Stores the dataset a on a local path, with more fields in JSON, and opens its editor. */
  void edit(Object resource, String more) {
    server.expect(
        200, "PUT", "/_query/dataset/a", "{'resource': '%s'%s}".formatted(resource, more));
    open();
    browser.click("[aria-label='Edit a']");
    browser.expect("h1", "Edit a");
  }

  /** Saves the dataset a, and reads it. */
  Dataset<Row> saveAndLoad() {
    browser.click(SAVE);
    browser.expect(NAMES, "a");
    return spark.reader("definition", server.store().dataset("a").toString()).load();
  }
}
