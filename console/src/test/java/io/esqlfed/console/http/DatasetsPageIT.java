package io.esqlfed.console.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;
import static org.openqa.selenium.Keys.RIGHT;
import static org.openqa.selenium.Keys.TAB;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.e2e.SparkExtension;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class DatasetsPageIT extends PageFixture {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @Test
  void aDatasetIsAddedPreviewedEditedAndDeleted() {
    spark.write("orders/year=2026/a.csv", "id,placed\n9007199254740993,1772359200\n");
    spark.write("orders/_notes", "done");
    open();

    browser.click("a[href='#/datasets/add']");
    browser.type("#field-name", "shop-orders");
    browser.type("#field-resource", spark.path("orders") + ENTER);
    browser.expect(".rows td", "9007199254740993", "1772359200", "2026");
    browser.click("#tab-Warnings");
    browser.expectWithin("#panel-Warnings", "_notes");
    browser.click("#tab-Columns");
    browser.type("[aria-label='name of placed']", "at");
    browser.type("[aria-label='type of placed']", "date");
    browser.type("[aria-label='format of placed']", "epoch_second" + ENTER);
    browser.click("#tab-Rows");
    browser.expect(".rows td", "9007199254740993", "2026-03-01T10:00:00Z", "2026");
    browser.click(SAVE);
    browser.expect(NAMES, "shop-orders");
    assertThat(server.store().dataset("shop-orders").mappings())
        .hasToString(
            "{\"properties\":{\"at\":{\"type\":\"date\",\"path\":\"placed\",\"format\":\"epoch_second\"}}}");

    browser.click("[aria-label='Query shop-orders']");
    browser.expectWithin("dialog", "SELECT * FROM fed.`shop-orders`");
    browser.expectWithin("dialog", "spark.table(\"fed.`shop-orders`\")");
    browser.press(ESCAPE);

    browser.click("[aria-label='Edit shop-orders']");
    browser.type("#field-description", "All orders");
    browser.click(SAVE);
    browser.expectWithin(".listing", "All orders");

    browser.click("[aria-label='Delete shop-orders']");
    browser.press(ENTER);
    browser.expect("dialog");
    assertThat(server.store().findDataset("shop-orders")).as("after Cancel").isPresent();
    browser.click("[aria-label='Delete shop-orders']");
    browser.press(TAB);
    browser.press(ENTER);
    browser.expectWithin("main", "No datasets yet");
    assertThat(server.store().findDataset("shop-orders")).isEmpty();
  }

  @Test
  void savingAnUntouchedFormChangesNothing() {
    server.expect(
        200,
        "PUT",
        "/_query/dataset/a",
        """
        {'resource': '/data/*.csv',
         'settings': {'delimiter': '\\t', 'null_value': '', 'header_row': false, 'file_exclusions': [],
                      'error_mode': 'SKIP_ROW', 'max_errors': 123456789012345678},
         'mappings': {'dynamic': false, 'properties': {
           'z': {'type': 'ip'}, '2026': {'type': 'long'}, '1': {'type': 'date', 'format': 'yyyy'}}}}""");
    DatasetDefinition before = server.store().dataset("a");
    open();

    browser.click("[aria-label='Edit a']");
    browser.expect("#field-null_value, #field-delimiter", "\\t", "\"\"");
    browser.click(SAVE);
    browser.click("dialog .primary");
    browser.expect(NAMES, "a");

    assertThat(server.store().dataset("a")).isEqualTo(before);
  }

  @Test
  void aPinnedSchemaReadsTheSameRows() {
    spark.write("data/a.csv", "n;s\n1.250,5;\"say \\\"hi\\\"; go\"\n");
    spark.write("data/b.csv", "n;s\n1.250;\"C:\\\\tmp\"\n");
    server.expect(
        200,
        "PUT",
        "/_query/dataset/a",
        "{'resource': '%s', 'settings': {'null_value': ['-', '?']}}".formatted(spark.path("data")));
    open();
    browser.click("[aria-label='Edit a']");
    browser.expect("#field-null_value", "[\"-\",\"?\"]");
    browser.click(PREVIEW);
    browser.expect(".rows td", "1250.5", "say \"hi\"; go", "1250.0", "C:\\tmp");

    browser.click("#tab-Columns");
    browser.click(PIN);
    browser.click(SAVE);
    browser.expect(NAMES, "a");

    DatasetDefinition pinned = server.store().dataset("a");
    assertThat(pinned.mappings().dynamic()).isFalse();
    assertThat(SparkExtension.rows(spark.reader("definition", pinned.toString()).load()))
        .containsExactly("1250.5|say \"hi\"; go", "1250.0|C:\\tmp");
  }

  @Test
  void aPinnedSchemaKeepsEveryColumnOfARepeatedNameThroughALaterEdit() {
    server.expect(
        200,
        "PUT",
        "/_query/dataset/a",
        "{'resource': '%s'}".formatted(spark.write("a.csv", "name,n,name\na,1,b\n")));
    open();
    browser.click("[aria-label='Edit a']");
    browser.click(PREVIEW);
    browser.expect(".rows td", "a", "1", "b");
    browser.click("#tab-Columns");
    browser.click(PIN);
    browser.click(SAVE);
    browser.expect(NAMES, "a");
    browser.click("[aria-label='Edit a']");
    browser.click(SAVE);
    browser.expect(NAMES, "a");

    DatasetDefinition pinned = server.store().dataset("a");
    assertThat(pinned.mappings().dynamic()).isFalse();
    assertThat(SparkExtension.rows(spark.reader("definition", pinned.toString()).load()))
        .containsExactly("a|1|b");
  }

  @Test
  void aFieldOfAStructIsRetypedAndPinned() {
    Path file = spark.write("a.json", "{\"u\":{\"id\":1,\"n\":2},\"k.x\":3}\n{\"k.x\":4}\n");
    server.expect(200, "PUT", "/_query/dataset/a", "{'resource': '%s'}".formatted(file));
    open();
    browser.click("[aria-label='Edit a']");
    browser.click(PREVIEW);
    browser.expectWithin(".rows", "k.x");
    browser.click("#tab-Columns");
    browser.type("[aria-label='type of u.id']", "keyword");
    browser.click(PIN);
    browser.click(SAVE);
    browser.expect(NAMES, "a");

    Dataset<Row> pinned = spark.reader("definition", server.store().dataset("a").toString()).load();
    assertThat(SparkExtension.columns(pinned))
        .isEqualTo("u struct<id:string,n:bigint>, k.x bigint");
    assertThat(SparkExtension.rows(pinned)).containsExactly("[1,2]|3", "null|4");
  }

  @Test
  void theFormFollowsTheFormatAndPutsAnErrorBesideItsField() {
    server.expect(200, "PUT", "/_query/dataset/taken", "{'resource': 'a.csv'}");
    open();
    browser.click("a[href='#/datasets/add']");

    browser.type("#field-name", "taken");
    browser.type("#field-resource", "/data/*.ndjson.gz");
    browser.expect(
        "[for=field-delimiter], [for=field-records_path], [for=field-segment_size]",
        "records_path");
    browser.click("#field-format option[value=csv]");
    browser.type("#field-resource", "/data");
    browser.expect("[for=field-delimiter], [for=field-records_path]", "delimiter");
    browser.type("#field-skip_rows", "many");
    browser.click(SAVE);
    browser.expectWithin("#field-name-error", "already exists");
    browser.type("#field-name", "free");
    browser.click(SAVE);

    browser.expectWithin("#field-skip_rows-error", "whole number");
    browser.expect(":focus", "many");
    browser.expect("#field-name-error");
  }

  @Test
  void markupInNamesCellsAndDescriptionsIsShownAsText() {
    spark.write("data/" + MARKUP + ".csv", MARKUP + "\n" + MARKUP + "!\n");
    server.expect(
        200,
        "PUT",
        "/_query/dataset/a",
        "{'resource': '%s', 'description': '%s'}".formatted(spark.path("data"), MARKUP));
    open();
    browser.expectWithin(".listing", MARKUP);

    browser.click("[aria-label='Edit a']");
    browser.click(PREVIEW);
    browser.expect(".rows td", MARKUP + "!");
    browser.click("#tab-Rows");
    browser.press(RIGHT);
    browser.expect(".mapping code", MARKUP);
    browser.press(RIGHT);
    browser.expectWithin(".files", MARKUP + ".csv");
    browser.expect("main img");
  }

  @Test
  void aDataSourceIsAddedEditedAndDeletedWithoutShowingItsSecret() {
    open();
    browser.click("#tab-sources");
    browser.expect("h1", "Data sources");

    browser.click("main button.primary");
    browser.type("#field-name", "lake");
    browser.type("#field-access_key", "AKIAEXAMPLE");
    browser.type("#field-secret_key", "hunter2" + ENTER);
    browser.expect(NAMES, "lake");
    var secrets = server.store().dataSource("lake").toStoredJson().get("settings");

    browser.click("[aria-label='Edit lake']");
    browser.expect("#field-secret_key", "");
    browser.type("#field-description", "The lake");
    browser.click("dialog .primary");
    browser.expectWithin(".listing", "The lake");
    assertThat(server.store().dataSource("lake").toStoredJson().get("settings")).isEqualTo(secrets);

    server.expect(
        200, "PUT", "/_query/dataset/a", "{'data_source': 'lake', 'resource': 's3://b/a.csv'}");
    browser.click("[aria-label='Delete lake']");
    browser.click("dialog .danger");
    browser.expectWithin("dialog", "in use by a");
    server.store().deleteDatasets(List.of("a"));
    browser.click("dialog .danger");
    browser.expectWithin("main", "No data sources yet");
  }

  @Test
  void theListIsSearchedAndFilteredOnceTheKeyIsGiven() {
    server.expect(
        200,
        "PUT",
        "/_query/data_source/lake",
        "{'type': 's3', 'settings': {'auth': 'anonymous'}}");
    server.expect(
        200, "PUT", "/_query/dataset/a", "{'resource': 'a.csv', 'description': 'Web logs'}");
    server.expect(
        200, "PUT", "/_query/dataset/b", "{'data_source': 'lake', 'resource': 's3://logs/b.csv'}");
    server.expect(
        200, "PUT", "/_query/dataset/c", "{'data_source': 'lake', 'resource': 's3://shop/c.csv'}");
    browser.open(server.url("/"));

    browser.type("#field-key", "wrong" + ENTER);
    browser.expectWithin("#field-key-error", "does not know");
    browser.type("#field-key", TestServer.KEY + ENTER);
    browser.expect(NAMES, "a", "b", "c");
    browser.type("[type=search]", "LOGS");
    browser.expect(NAMES, "a", "b");
    browser.click("option[value=lake]");
    browser.expect(NAMES, "b");
  }
}
