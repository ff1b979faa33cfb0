package io.esqlfed.plan;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts a question to many files at once, and keeps the answers for as long as a file is the same.
 */
final class FileSurvey {
  /** The default sample of files stays on the driver, where it costs no job. */
  private static final int MAX_DRIVER_FILES = FileSample.MAX_FILES;

  /** A few seconds of parsing for a small driver. Longer work is a job, which Spark can cancel. */
  private static final long MAX_DRIVER_BYTES = 256L << 20;

  /** A key, its file's status and the cache's own node. */
  private static final int ENTRY_BYTES = 400;

  /** Sessions with one {@code cache_size} share a cache, so that none can resize another's. */
  private static final LoadingCache<Long, Cache<Key, Answer>> CACHES =
      Caffeine.newBuilder()
          .expireAfterAccess(Duration.ofDays(1))
          .build(
              size ->
                  Caffeine.newBuilder()
                      .maximumWeight(size)
                      .weigher((Key key, Answer answer) -> answer.weight())
                      .executor(Runnable::run)
                      .build());

  /** Holds the scope's hash, which is the same for each of many files. */
  private record Key(int scopeHash, StoredFile file, List<Object> scope) {
    @Override
    public int hashCode() {
      return 31 * scopeHash + file.hashCode();
    }
  }

  private record Answer(Object value, int weight) {}

  private final DatasetContext context;
  private final Cluster cluster;
  private final Cache<Key, Answer> cache;

  FileSurvey(DatasetContext context, Cluster cluster) {
    this.context = context;
    this.cluster = cluster;
    this.cache = CACHES.get(context.limits().cacheSize());
  }

  /** The answers, in the files' order. Questions are told apart by value. */
  @SuppressWarnings("unchecked") // A key holds its question, and so fixes the answer's type.
  <T extends Serializable> List<T> ask(List<StoredFile> files, FileQuestion<T> question) {
    List<Object> scope =
        List.of(
            context.storage().identity(),
            context.definition().settings(),
            context.limits(),
            context.rebaseModes(),
            question);
    int scopeHash = scope.hashCode();
    List<Key> keys = files.stream().map(file -> new Key(scopeHash, file, scope)).toList();
    Map<Key, Answer> answers = new HashMap<>(cache.getAllPresent(keys));
    List<Key> missing = keys.stream().filter(key -> !answers.containsKey(key)).toList();
    if (!missing.isEmpty()) {
      List<T> found = find(missing.stream().map(Key::file).toList(), question);
      for (int i = 0; i < found.size(); i++) {
        long weight = ENTRY_BYTES + question.weigh(found.get(i));
        var answer = new Answer(found.get(i), (int) Math.min(weight, Integer.MAX_VALUE));
        answers.put(missing.get(i), answer);
        cache.put(missing.get(i), answer);
      }
    }
    return keys.stream().map(key -> (T) requireNonNull(answers.get(key)).value()).toList();
  }

  private <T extends Serializable> List<T> find(List<StoredFile> files, FileQuestion<T> question) {
    long bytes = files.stream().mapToLong(file -> question.bytesParsed(file.length())).sum();
    if (files.size() > MAX_DRIVER_FILES || bytes > MAX_DRIVER_BYTES) {
      return cluster.run(files, new Reading<>(context, question, 1));
    }
    return new Reading<>(context, question, Runtime.getRuntime().availableProcessors()).run(files);
  }

  /** Reads files side by side: as many as there are cores, or more where it waits on requests. */
  private record Reading<T extends Serializable>(
      DatasetContext context, FileQuestion<T> question, int cores) implements Cluster.Job<T> {
    @Override
    public List<T> run(List<StoredFile> files) {
      int requests = context.limits().maxConcurrentRequests();
      boolean remote = files.stream().anyMatch(StoredFile::isRemote);
      FileQuestion.Answerer<T> answerer = question.answerer(context);
      return Requests.map(
          files, remote ? requests : Math.min(cores, requests), file -> read(file, answerer));
    }

    private T read(StoredFile file, FileQuestion.Answerer<T> answerer) {
      try (FileBytes bytes = context.storage().open(file)) {
        return answerer.answer(bytes);
      } catch (IOException e) {
        throw new EsqlfedException("Cannot read " + file.path() + ": " + e.getMessage(), e);
      }
    }
  }
}
