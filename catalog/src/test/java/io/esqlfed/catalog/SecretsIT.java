package io.esqlfed.catalog;

import static io.esqlfed.storage.S3Server.MAIN;
import static io.esqlfed.storage.S3Server.OTHER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.catalog.source.Author;
import io.esqlfed.catalog.source.Keyring;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SecretsIT {
  private final S3Server s3 = S3Server.shared();

  @TempDir Path folder;

  @Test
  void neitherAStoredSecretNorOneFromTheEnvironmentIsWrittenAnywhere() throws Exception {
    String ours = s3.newBucket(MAIN);
    String theirs = s3.newBucket(OTHER);
    s3.put(ours, "a.csv", "n\n1\n");
    s3.put(theirs, "a.csv", "n\n2\n");
    Map<String, String> settings = new HashMap<>(storeLiteralSecret());
    settings.put("spark.eventLog.enabled", "true");
    settings.put("spark.eventLog.compress", "false");
    settings.put("spark.eventLog.dir", Files.createDirectory(folder.resolve("events")).toString());
    // Secrets must be hidden by esqlfed, not by Spark's own redaction.
    settings.put("spark.redaction.regex", "nothing-matches-this");
    Map<String, String> environment =
        Map.of("THEIR_ID", OTHER.accessKey(), "THEIR_KEY", OTHER.secretKey());

    List<String> outcomes =
        new Submission(folder, "local[2]", settings, environment)
            .run(
                "CREATE NAMESPACE fed.env WITH PROPERTIES (endpoint = '%s', region = 'us-east-1', access_key = 'env:THEIR_ID', secret_key = 'env:THEIR_KEY')"
                    .formatted(s3.endpoint()),
                "CREATE TABLE fed.literal.ours USING esqlfed LOCATION 's3://%s/*.csv'"
                    .formatted(ours),
                "CREATE TABLE fed.env.theirs USING esqlfed LOCATION 's3://%s/*.csv'"
                    .formatted(theirs),
                "SELECT * FROM fed.ours CROSS JOIN fed.theirs",
                "SELECT * FROM fed.literal.`s3://%s/*.csv`".formatted(theirs),
                "SELECT * FROM fed.env.`s3://%s/*.csv`".formatted(ours),
                "EXPLAIN EXTENDED SELECT * FROM fed.ours CROSS JOIN fed.theirs",
                "EXPLAIN FORMATTED SELECT * FROM fed.ours.rejects UNION ALL SELECT * FROM fed.theirs.rejects",
                "ALTER NAMESPACE fed.literal SET PROPERTIES (addressing_style = 'path')",
                "DESCRIBE NAMESPACE EXTENDED fed.literal",
                "DESCRIBE NAMESPACE EXTENDED fed.env",
                "DESCRIBE EXTENDED fed.ours",
                "SHOW CREATE TABLE fed.ours",
                "SHOW TBLPROPERTIES fed.theirs",
                "SET");

    assertThat(outcomes.get(3)).isEqualTo("1|2");
    assertThat(outcomes.subList(4, 6)).allMatch(outcome -> outcome.contains("EsqlfedException"));
    assertThat(outcomes.subList(6, outcomes.size()))
        .noneMatch(outcome -> outcome.contains("Exception"));
    // The search covers the event log and the driver's log, since it finds the query's traces
    // there.
    assertThat(filesHolding("fed.env.theirs"))
        .anyMatch(file -> file.startsWith(folder.resolve("events")));
    assertThat(filesHolding("Starting job")).contains(folder.resolve("driver.log"));
    for (String secret :
        List.of(MAIN.accessKey(), MAIN.secretKey(), OTHER.accessKey(), OTHER.secretKey())) {
      assertThat(filesHolding(secret)).as(secret).isEmpty();
    }
  }

  /** Stores a secret as the HTTP API would, because Spark records literals written in SQL. */
  private Map<String, String> storeLiteralSecret() {
    String location = folder.resolve("store").toString();
    Path key = folder.resolve("key");
    Keyring.createKeyFile(key);
    ObjectNode source = Json.object().put("type", "s3");
    source
        .putObject("settings")
        .put("endpoint", s3.endpoint())
        .put("region", "us-east-1")
        .put("access_key", MAIN.accessKey())
        .put("secret_key", MAIN.secretKey());
    new Definitions(location, key, new Configuration(false))
        .putDataSource("literal", source, Author.REMOTE);
    return CatalogExtension.settings(location, key);
  }

  private List<Path> filesHolding(String text) throws IOException {
    List<Path> holding = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files.filter(path -> Files.isRegularFile(path) && !Files.isSymbolicLink(path)).toList()) {
        if (Files.readString(file, ISO_8859_1).contains(text)) {
          holding.add(file);
        }
      }
    }
    return holding;
  }
}
