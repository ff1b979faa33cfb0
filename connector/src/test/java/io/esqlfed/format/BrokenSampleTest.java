package io.esqlfed.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.schema.FileSchema;
import org.junit.jupiter.api.Test;

class BrokenSampleTest {
  @Test
  void aSampleGivesUpOnAFileOfBrokenRecords() {
    FileSchema csv = sample(TextFixture.csv("n\n" + "1\n".repeat(100) + "1,2\n".repeat(150_000)));
    FileSchema json = sample(TextFixture.json("{'n':1}\n" + "x\n".repeat(150_000)));

    assertThat(csv.text().isWhole()).isFalse();
    assertThat(json.text().isWhole()).isFalse();
    assertThat(json.columns()).extracting(FileSchema.FileColumn::name).containsExactly("n");
  }

  @Test
  void aSampleGoesOnPastSomeBrokenRecords() {
    FileSchema json = sample(TextFixture.json("{'n':1}\n" + "x\n".repeat(50_000) + "{'m':1}\n"));

    assertThat(json.columns()).extracting(FileSchema.FileColumn::name).containsExactly("n", "m");
  }

  private static FileSchema sample(TextFixture table) {
    return table.set("error_mode", "skip_row").set("schema_sample_size", 1000).inspect();
  }
}
