package io.esqlfed.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.format.BytesInMemory;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.Sample;
import io.esqlfed.read.Scans;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Format;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaGroupsTest {
  private static final List<String> VALUES =
      List.of(
          "1",
          "2.5",
          "null",
          "\"x\"",
          "\"31/12/2026\"",
          "\"01/02/2026\"",
          "[1]",
          "[]",
          "{\"a\":1}",
          "{\"b\":[{\"c\":true}]}",
          "{}");

  /** Most keys keep one kind of value, or every column would end as text. */
  @ParameterizedTest
  @ValueSource(ints = {20, 600})
  void storedAndGroupedSchemasMergeAsTheFilesOwnDo(int count) throws IOException {
    var random = new Random(count);
    FileFormat format =
        FileFormat.of(
            Format.NDJSON, Scans.context(DatasetDefinition.of(Map.of("resource", "/a.ndjson"))));
    var everything =
        new Sample(Long.MAX_VALUE, 0, false, false, List.of(), NameMatching.IGNORE_CASE);
    List<InspectedFile> files = new ArrayList<>();
    var groups = new SchemaGroups(NameMatching.IGNORE_CASE, true);
    for (int i = 0; i < count; i++) {
      String record =
          random
              .ints(1 + random.nextInt(3), 0, 40)
              .distinct()
              .mapToObj(
                  key ->
                      "\"k%d\":%s"
                          .formatted(
                              key, VALUES.get((key + random.nextInt(1 + key % 3)) % VALUES.size())))
              .collect(Collectors.joining(",", "{", "}\n"));
      FileSchema schema =
          format.inspect(BytesInMemory.of(i + ".ndjson", record.getBytes(UTF_8)), everything);
      files.add(new InspectedFile(i + ".ndjson", 1, schema));
      groups.add(
          new InspectedFile(
              i + ".ndjson",
              1,
              FileSchemaJson.read(FileSchemaJson.write(schema), NameMatching.IGNORE_CASE)));
    }

    assertThat(typesOf(format, groups.groups())).isEqualTo(typesOf(format, files));
    assertThat(groups.groups()).hasSizeLessThanOrEqualTo(257);
    assertThat(groups.groups().stream().mapToInt(InspectedFile::files).sum()).isEqualTo(count);
  }

  private static List<String> typesOf(FileFormat format, List<InspectedFile> files) {
    return format.merge(files, List.of()).stream()
        .map(
            column ->
                column.source()
                    + " "
                    + column.inferredType().type().catalogString()
                    + column.inferredType().valueFormats())
        .toList();
  }
}
