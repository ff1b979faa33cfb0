package io.esqlfed.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.filter.Predicate;
import io.esqlfed.read.Scans;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.DatasetSchema;
import io.esqlfed.schema.KeyType;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredSchemaTest {
  /** This sample is in format version 1. Never edit it, because users have files like it. */
  private static final String SAMPLE = "stored-schema-1.json";

  private static final String MAPPINGS =
      """
      {"properties": {"when": {"type": "date", "path": "d", "format": "dd.MM.yyyy", "nullable": false}}}""";

  @TempDir Path folder;

  @Test
  void theStoredSampleIsWhatItsFilesResolveTo() throws IOException {
    write("y=2026/a.csv", "n;d;s;s\n1.250,5;31.12.2026;\"say \\\"hi\\\"; go\";x\n");
    write("y=2027/b.csv", "n,d,s,s\n1.5,01.01.2027,a,b\n");
    DatasetSchema resolved = resolve(Map.of("mappings", MAPPINGS)).storedSchema();

    try (InputStream sample = getClass().getResourceAsStream(SAMPLE)) {
      assertThat(DatasetSchema.parse(Json.parse(SAMPLE, new String(sample.readAllBytes(), UTF_8))))
          .isEqualTo(resolved);
    }
    assertThat(DatasetSchema.parse(resolved.toJson())).isEqualTo(resolved);
  }

  @Test
  void pathsKeepTheirSegmentsAndStructFieldsTheirSources() throws IOException {
    write("a.ndjson", "{\"u\":{\"a.b\":1},\"l\":[{\"k\":1,\"K\":2}],\"t\":\"2026-01-01 10:00\"}\n");
    DatasetSchema resolved = resolve(Map.of()).storedSchema();

    DatasetSchema stored = DatasetSchema.parse(resolved.toJson());

    assertThat(stored).isEqualTo(resolved);
    assertThat(stored.columns().get(1).path()).isEqualTo(ColumnPath.of("u", "a.b"));
  }

  @Test
  void aStoredSchemaDescribesTheSameScanOverAnotherListing() throws IOException {
    write("k=1/a.csv", "n,t\n1,2026-01-01 10:00\n");
    ResolvedDataset first = resolve(Map.of("time_zone", "Europe/Oslo"));
    Files.delete(folder.resolve("k=1/a.csv"));
    write("k=2/b.csv", "other,n\nx,text\n");

    ResolvedDataset later =
        new SchemaResolver(
                first.context(),
                DatasetFiles.discover(first.context()),
                DatasetSchema.parse(first.storedSchema().toJson()))
            .restore();

    assertThat(later.schema().catalogString()).isEqualTo("struct<n:bigint,t:timestamp,k:int>");
    assertThat(later.scanSpec(later.schema(), Predicate.all(), 1))
        .isEqualTo(first.scanSpec(first.schema(), Predicate.all(), 1));
    assertThat(later.files().files()).extracting(StoredFile::name).containsExactly("b.csv");
  }

  @Test
  void everyNameThatVersionOneStoresIsStillKnown() {
    assertThat(Column.Origin.values())
        .extracting(Enum::name)
        .contains("INFERRED", "DECLARED", "PARTITION_KEY");
    assertThat(Column.Constraint.values())
        .extracting(Enum::name)
        .contains("NONE", "IP", "UNSIGNED_LONG", "DATE", "DATE_NANOS");
    assertThat(KeyType.values())
        .extracting(Enum::name)
        .contains("INT", "BIGINT", "DATE", "BOOLEAN", "DOUBLE", "PLAIN_DOUBLE", "STRING");
  }

  @Test
  void aSchemaFromANewerReleaseIsRefused() {
    assertThatThrownBy(() -> DatasetSchema.parse(Json.object().put("format_version", 2)))
        .hasMessageContaining("format_version 2");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private ResolvedDataset resolve(Map<String, String> settings) {
    var definition =
        DatasetDefinition.of(Map.of("resource", folder.toString())).changed(settings, Set.of());
    return SchemaResolver.resolve(Scans.context(definition), null);
  }
}
