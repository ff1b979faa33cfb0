package io.esqlfed.catalog.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ShelfTest {
  private static final String WHOLE = "{\"format_version\": 1, \"n\": 7}";
  private static final String CUT = WHOLE.substring(0, 25);

  /** A folder whose one file reads as each of the texts in turn. */
  private record Changing(Iterator<String> reads) implements Folder {
    @Override
    public String path(String file) {
      return file;
    }

    @Override
    public List<String> list() {
      return List.of("a.json");
    }

    @Override
    public Optional<byte[]> read(String file) {
      return Optional.of(reads.next().getBytes(UTF_8));
    }

    @Override
    public void write(String file, byte[] content) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void create(String file, byte[] content) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void delete(String file) {
      throw new UnsupportedOperationException();
    }
  }

  @Test
  void aReadThatAWriterCutShortIsMadeAgain() {
    assertThat(shelf(CUT, WHOLE).get("a").path("n").asInt()).isEqualTo(7);
  }

  @Test
  void aFileThatReadsBrokenTwiceIsDamaged() {
    assertThatThrownBy(() -> shelf(CUT, CUT, WHOLE).get("a")).hasMessageContaining("damaged");
  }

  private static Shelf<JsonNode> shelf(String... reads) {
    Folder folder = new Changing(List.of(reads).iterator());
    WriteLock lock = new WriteLock(folder, WriteLock.LEASE);
    return new Shelf<>("dataset", "n", folder, lock, json -> json, ObjectNode.class::cast);
  }
}
