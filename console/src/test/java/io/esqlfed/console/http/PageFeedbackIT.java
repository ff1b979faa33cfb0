package io.esqlfed.console.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ENTER;

import io.esqlfed.e2e.SparkExtension;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what the page says of a definition, and that it can be seen. */
class PageFeedbackIT extends PageFixture {
  @Test
  void droppedRowsAreCountedWithTheirReason() {
    edit(
        spark.write("a.csv", "day\n" + "31.12.2026\n".repeat(20_000)),
        ", 'settings': {'error_mode': 'skip_row'}, 'mappings': {'properties': {'day': {'type': 'date', 'format': 'yyyy-MM-dd'}}}");

    browser.click(PREVIEW);

    browser.expectWithin(".messages", "a query drops");
    browser.expectWithin("#panel-Rows", "Every record that was checked is dropped");
    browser.click("#tab-Warnings");
    browser.expectWithin(".problems", "31.12.2026");
    browser.expectWithin("#panel-Warnings", "Only the first");
  }

  @Test
  void aFailedReadShowsOnTheColumnsTabInThePagesWords() {
    edit(spark.write("a.csv", "n\noops\n"), "");
    browser.click(PREVIEW);
    browser.expect(".rows th small", "keyword");
    browser.click("#tab-Columns");
    browser.expect("[aria-label='type of n']", "keyword");

    browser.type("[aria-label='type of n']", "long" + ENTER);

    browser.expectWithin(".messages", "oops");
    assertThat(browser.texts(".messages")).noneMatch(text -> text.contains("mappings"));
  }

  @Test
  void aDoubtfulResourceOrNameIsSavedOnlyAfterAQuestion() {
    edit(
        spark.write("a.csv", "id,n\n1,2\n"),
        ", 'mappings': {'properties': {'id': {'type': 'long'}, 'ID': {'type': 'long', 'path': 'n'}}}");
    browser.type("#field-resource", spark.path("mistyped") + ENTER);
    browser.expectWithin("#field-resource-error", "mistyped");

    browser.type("#field-resource", "examples/data/orders");
    browser.click(SAVE);

    browser.expectWithin("dialog", "relative path");
    browser.expectWithin("dialog", "differ only in case");
    browser.click("dialog .primary");
    browser.expectWithin(".listing", "examples/data/orders");
  }

  @Test
  void adviceForAFolderShowsItsFieldAndTakesOneClick() throws IOException {
    Files.createDirectory(spark.folder().resolve("data"));
    Files.writeString(
        spark.folder().resolve("data/a.csv"), "name,n\nZoë,1\n", StandardCharsets.ISO_8859_1);
    edit(spark.path("data"), "");

    browser.click(PREVIEW);
    browser.click(".advice button");

    browser.expect(".rows td", "Zoë", "1");
    browser.expect("#field-encoding", "windows-1252");
  }

  @Test
  void aRenamedColumnsTypeFollowsTheSettings() {
    edit(spark.write("a.csv", "n,k\n1,a\nopen,b\n"), "");
    browser.click(PREVIEW);
    browser.expect(".rows td", "1", "a", "open", "b");
    browser.click("#tab-Columns");
    browser.type("[aria-label='name of n']", "amount");

    browser.type("#field-null_value", "open");

    assertThat(SparkExtension.columns(saveAndLoad())).isEqualTo("amount bigint, k string");
  }

  @Test
  void aPreviewGoesWhenItsResourceDoes() {
    edit(spark.write("a.csv", "n\n1\n"), "");
    browser.click(PREVIEW);
    browser.expect(".rows td", "1");

    browser.type("#field-resource", "/other.csv");

    browser.expectWithin("#panel-Rows", "Nothing to show yet");
    browser.click("#tab-Columns");
    browser.expectWithin("#panel-Columns", "No columns yet");
  }

  @Test
  void aSearchOutlivesAnEditAndADamagedDatasetCanBeDeleted() {
    server.expect(200, "PUT", "/_query/dataset/logs", "{'resource': '/data/a.csv'}");
    server.expect(200, "PUT", "/_query/dataset/shop", "{'resource': '/data/b.csv'}");
    spark.write("catalog/datasets/torn.json", "{");
    open();

    browser.type("[type=search]", "shop");
    browser.click("[aria-label='Edit shop']");
    browser.expect("h1", "Edit shop");
    browser.click("main a.button");
    browser.click("[aria-label='Delete torn']");
    browser.click("dialog .danger");

    browser.expect(".warning");
    browser.expect(NAMES, "shop");
    assertThat(spark.folder().resolve("catalog/datasets/torn.json")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(ints = {375, 800, 900})
  void aNarrowWindowKeepsTheControlsInView(int width) {
    String column = "long_".repeat(30);
    server.expect(
        200,
        "PUT",
        "/_query/dataset/a",
        "{'resource': '%s'}"
            .formatted(spark.write("data/a.csv", column + ",n\n1,2\n").getParent()));
    browser.resize(width);
    open();
    browser.expectInView("[type=search]");
    browser.expectInView("[aria-label='Delete a']");

    browser.click("[aria-label='Edit a']");
    browser.click("#field-resource");
    browser.press(ENTER);

    browser.expect(".rows td", "1", "2");
    browser.expectInView("#tab-Columns");
    browser.click("#tab-Columns");
    browser.expect(".mapping code", column, "n");
    browser.expectWithinWidth("[aria-label='type of n']");
  }
}
