package io.esqlfed.partition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.storage.StoredFile;
import java.net.URLEncoder;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitioningTest {
  private static final Partitioning HIVE = new Partitioning(PartitionDetection.HIVE, null, null);
  private static final PartitionTemplate TEMPLATE = PartitionTemplate.parse("{site}/raw/{day}/");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          y=1/raw/m=2                       | {y=1, m=2}
          k=outer/k=inner                   | {k=outer}
          k=__HIVE_DEFAULT_PARTITION__/k=2  | {k=null}
          k=a=b/=c/e=                       | {k=a=b, e=}
          k=c++%2Fd%24                      | {k=c++/d$}
          a%3Ab=Jos%c3%A9                   | {a:b=José}
          k=100%/l=%zz%4/m=%E9%20x          | {k=100%, l=%zz%4, m=%E9 x}
          """)
  void readsHiveFoldersAndNotTheFilesName(String folders, String keys) {
    assertThat(HIVE.keysOf(in(folders))).hasToString(keys);
  }

  @Property(tries = 200, seed = "5")
  void decodingUndoesEncoding(@ForAll String value) {
    String whole = new String(value.getBytes(UTF_8), UTF_8);
    String encoded = URLEncoder.encode(whole, UTF_8).replace("+", "%20");

    assertThat(HIVE.keysOf(in("k=" + encoded))).containsEntry("k", whole);
  }

  @Test
  void aTemplateLinesUpWithTheLastFolders() {
    var template = new Partitioning(PartitionDetection.TEMPLATE, TEMPLATE, null);

    assertThat(template.keysOf(in("y=1/oslo/raw/07"))).hasToString("{site=oslo, day=07}");
    for (String badValue : List.of("oslo/clean/07", "raw/07")) {
      assertThatThrownBy(() -> template.keysOf(in(badValue)))
          .hasMessageContainingAll(badValue, "partition_path");
    }
  }

  @Test
  void autoUsesTheTemplateOnlyWithoutHiveFolders() {
    var auto = new Partitioning(PartitionDetection.AUTO, TEMPLATE, null);

    assertThat(auto.keysOf(in("oslo/raw/07"))).hasToString("{site=oslo, day=07}");
    assertThat(auto.keysOf(in("y=1/oslo/raw/07"))).hasToString("{y=1}");
    assertThat(auto.keysOf(in("oslo/clean/07"))).isEmpty();
  }

  @Test
  void noneFindsNoKeys() {
    assertThat(new Partitioning(PartitionDetection.NONE, null, null).keysOf(in("y=1"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"raw", "day={day}", "{a}{b}", "{}", "{a}/{a}", "*/{a}", "{a"})
  void aBadTemplateIsShown(String text) {
    assertThatThrownBy(() -> PartitionTemplate.parse(text))
        .hasMessageContainingAll("partition_path", text);
  }

  private static StoredFile in(String folders) {
    return new StoredFile("s3://bucket/" + folders + "/n=1.csv", 1, 0);
  }
}
