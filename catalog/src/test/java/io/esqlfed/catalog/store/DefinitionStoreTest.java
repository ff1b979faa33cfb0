package io.esqlfed.catalog.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.storage.InventedStorage;
import io.esqlfed.storage.Storage;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DefinitionStoreTest {
  private static final String WHOLE = "{\"format_version\": 1, \"n\": 7}";
  private static final String TRUNCATED = WHOLE.substring(0, 25);

  /** Returns a storage in which successive reads of any file return the texts in turn. */
  private static Storage changing(String... texts) {
    Iterator<String> reads = List.of(texts).iterator();
    return new InventedStorage(false) {
      @Override
      public Optional<byte[]> read(String path) {
        return Optional.of(reads.next().getBytes(UTF_8));
      }
    };
  }

  @Test
  void aReadThatAWriterTruncatedIsRetried() {
    assertThat(store(TRUNCATED, WHOLE).get("a").path("n").asInt()).isEqualTo(7);
  }

  @Test
  void aFileThatReadsBrokenTwiceIsDamaged() {
    assertThatThrownBy(() -> store(TRUNCATED, TRUNCATED, WHOLE).get("a"))
        .hasMessageContaining("damaged");
  }

  private static DefinitionStore<JsonNode> store(String... reads) {
    Storage storage = changing(reads);
    WriteLock lock = new WriteLock(storage, "/", WriteLock.LEASE);
    return new DefinitionStore<>(
        "dataset", "n", storage, "/", lock, json -> json, ObjectNode.class::cast, List.of());
  }
}
