package io.esqlfed.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Set;

/** Holds the data files that one file of a writer's log adds and removes. */
record Commit(Set<String> added, Set<String> removed) {
  /** Reads one writer's format. An {@link IOException} says how the text is damaged. */
  interface Parser {
    Commit parse(BufferedReader text) throws IOException;
  }

  private record Version(String storage, StoredFile file) {}

  /** A name takes about 200 bytes. */
  private static final long MAX_CACHED_NAMES = 500_000;

  private static final Cache<Version, Commit> PARSED =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CACHED_NAMES)
          .weigher(
              (Version version, Commit commit) -> 2 + commit.added.size() + commit.removed.size())
          .build();

  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).build();

  /** Each version of a file is fetched once, so a later query fetches only the newer commits. */
  static Commit read(Storage storage, StoredFile file, Parser parser) {
    var version = new Version(storage.identity(), file);
    Commit commit = PARSED.getIfPresent(version);
    if (commit == null) {
      try (FileBytes bytes = storage.open(file);
          var text =
              new BufferedReader(new InputStreamReader(bytes.stream(0, file.length()), UTF_8))) {
        commit = parser.parse(text);
      } catch (IOException e) {
        throw damaged(file.path(), String.valueOf(e.getMessage()));
      }
      PARSED.put(version, commit);
    }
    return commit;
  }

  static JsonNode json(String text) throws IOException {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new IOException("it holds text that is not complete JSON", e);
    }
  }

  static EsqlfedException damaged(String path, String reason) {
    return new EsqlfedException(
        "The commit log %s is damaged: %s. Without it, committed files cannot be distinguished from others. Restore it, or move the log away to read every file."
            .formatted(path, reason));
  }
}
