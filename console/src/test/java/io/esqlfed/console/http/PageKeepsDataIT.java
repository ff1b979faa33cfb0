package io.esqlfed.console.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.catalog.access.Permissions;
import io.esqlfed.catalog.access.Subjects;
import io.esqlfed.e2e.SparkExtension;
import io.esqlfed.storage.S3Server;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests the ways in which a person could lose a definition, a secret or a form. */
class PageKeepsDataIT extends PageFixture {
  private static final String RENAMED =
      ", 'mappings': {'properties': {'key': {'type': 'keyword', 'path': 'id'}}}";

  private void editLake() {
    open();
    browser.click("#tab-sources");
    browser.click("[aria-label='Edit lake']");
  }

  @Test
  void aSecretThatIsTypedReplacesTheStoredOne() {
    S3Server s3 = S3Server.shared();
    String bucket = s3.newBucket();
    server.expect(
        200,
        "PUT",
        "/_query/data_source/lake",
        "{%s}".formatted(TestServer.sourceFields(s3, "outdated")));
    editLake();
    browser.type("#field-resource", "s3://" + bucket + ENTER);
    browser.expectWithin("dialog .error", bucket);

    browser.click("#field-secret_key");
    browser.press(S3Server.MAIN.secretKey() + ENTER);
    browser.expect("dialog");

    assertThat(
            server
                .expect(
                    200,
                    "POST",
                    "/_query/data_source/_test",
                    "{'name': 'lake', 'resource': 's3://%s'}".formatted(bucket))
                .toString())
        .contains("success");
  }

  @Test
  void aStaleFormDoesNotUndoAnotherPersonsChange() {
    edit(spark.write("a.csv", "id\n1\n"), "");
    server.expect(200, "PUT", "/_query/dataset/a", "{'resource': '/theirs'}");

    browser.type("#field-description", "Mine");
    browser.click(SAVE);

    browser.expectWithin(".error", "was changed after it was read");
    assertThat(server.store().dataset("a").resource()).isEqualTo("/theirs");
  }

  @Test
  void aNameThatEndsInASlashIsRefused() {
    server.putSource("archive", S3Server.shared());
    JsonNode stored = server.store().dataSource("archive").toStoredJson();
    open();
    browser.click("#tab-sources");
    browser.expect("h1", "Data sources");

    browser.click(SAVE);
    browser.type("#field-name", "archive/" + ENTER);

    browser.expectWithin("#field-name-error", "archive/");
    assertThat(server.store().dataSource("archive").toStoredJson()).isEqualTo(stored);
  }

  @Test
  void aColumnThatWasResetIsPinnedWithTheOthers() {
    edit(spark.write("a.csv", "id,n\n1,x\n"), RENAMED);
    browser.click(PREVIEW);
    browser.expect(".rows td", "1", "x");
    browser.click("#tab-Columns");

    browser.click("[aria-label='Reset id']");
    browser.click(PIN);

    assertThat(SparkExtension.columns(saveAndLoad())).isEqualTo("id bigint, n string");
    assertThat(server.store().dataset("a").mappings().dynamic()).isFalse();
  }

  @Test
  void aPinBeforeAnyPreviewKeepsEveryColumn() {
    edit(spark.write("a.csv", "id,n\n1,x\n"), RENAMED);

    browser.click("#tab-Columns");
    browser.click(PIN);

    assertThat(SparkExtension.columns(saveAndLoad())).isEqualTo("key string, n string");
    assertThat(server.store().dataset("a").mappings().dynamic()).isFalse();
  }

  @Test
  void settingsOfAnotherFormatAreNotDroppedUnasked() {
    edit("/data/a.csv", ", 'settings': {'skip_rows': 1}");

    browser.type("#field-resource", spark.write("a.ndjson", "{\"a\": 1}\n").toString());
    browser.click(SAVE);

    browser.expectWithin("dialog", "left out: skip_rows");
  }

  @Test
  void leavingAChangedFormAsksFirst() {
    edit("/data/a.csv", "");
    browser.type("#field-resource", "/data/b.csv");

    browser.click("#tab-sources");
    browser.answer(false);
    browser.expect("#field-resource", "/data/b.csv");
    browser.click("main a.button");
    browser.answer(true);

    browser.expect(NAMES, "a");
  }

  @Test
  void escapeAsksBeforeItClosesAChangedDialog() {
    server.putSource("lake", S3Server.shared());
    editLake();
    browser.type("#field-region", "eu-west-1");

    for (int i = 0; i < 2; i++) {
      browser.press(ESCAPE);
      browser.answer(false);
      browser.expect("#field-region", "eu-west-1");
    }
    browser.press(ESCAPE);
    browser.answer(true);

    browser.expect("dialog");
  }

  @Test
  void aFormOutlivesItsKey() {
    String key =
        server.newKey(
            "brief",
            List.of(),
            new Permissions.Permit(Subjects.DATASETS, "*", List.of("manage_dataset")));
    browser.open(server.url("/"));
    browser.type("#field-key", "\u201c" + key + ENTER);
    browser.expectWithin("#field-key-error", "curly quote");
    browser.type("#field-key", key + ENTER);
    browser.click("a[href='#/datasets/add']");
    browser.type("#field-name", "a");
    browser.type("#field-resource", spark.write("a.csv", "id\n1\n").toString());
    server.store().apiKeys().revoke("brief");

    browser.click(SAVE);
    browser.type("dialog #field-key", TestServer.KEY + ENTER);

    browser.expect(NAMES, "a");
  }

  @Test
  void aDeleteDialogIgnoresADoubleClickAndClosesOnBack() {
    server.expect(200, "PUT", "/_query/dataset/a", "{'resource': '/data/a.csv'}");
    open();
    browser.click("#tab-sources");
    browser.click("#tab-datasets");

    browser.click("[aria-label='Delete a']");
    browser.clickAsSecondHalf("dialog .danger");
    browser.back();

    browser.expect("h1", "Data sources");
    browser.expect("dialog");
    assertThat(server.store().findDataset("a")).isPresent();
  }

  @Test
  void aDeleteThatWasSentCannotSeemCancelled() {
    server.expect(200, "PUT", "/_query/dataset/a", "{'resource': '/data/a.csv'}");
    open();
    browser.click("[aria-label='Delete a']");

    try (var unused = server.store().lock()) {
      browser.click("dialog .danger");
      browser.press(ESCAPE);
      browser.expect("dialog button:disabled", "Cancel", "Delete");
    }

    browser.expectWithin("main", "No datasets yet");
  }
}
