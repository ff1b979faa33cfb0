package io.esqlfed.metadata;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Probes many files in parallel, and caches each result for as long as its file is unchanged. */
public final class FileMetadataCache {
  /** More files than this are probed in a Spark job. */
  public static final int MAX_DRIVER_FILES = 1000;

  /** A small driver parses this much in seconds. More runs as a job, which Spark can cancel. */
  private static final long MAX_DRIVER_BYTES = 256L << 20;

  /** This covers a key, its file's status and the cache's own node. */
  private static final int ENTRY_BYTES = 400;

  /** Sessions with one {@code cache_size} share a cache, so that none can resize another's. */
  private static final LoadingCache<Long, Cache<CacheKey, CacheEntry>> CACHES =
      Caffeine.newBuilder()
          .expireAfterAccess(Duration.ofDays(1))
          .build(
              size ->
                  Caffeine.newBuilder()
                      .maximumWeight(size)
                      .weigher((CacheKey key, CacheEntry entry) -> entry.weight())
                      .executor(Runnable::run)
                      .build());

  /** Stores the scope's hash, so that it is computed once for many files. */
  private record CacheKey(int scopeHash, StoredFile file, List<Object> scope) {
    @Override
    public int hashCode() {
      return 31 * scopeHash + file.hashCode();
    }
  }

  private record CacheEntry(Object value, int weight) {}

  private final DatasetContext context;
  private final Cluster cluster;
  private final Cache<CacheKey, CacheEntry> cache;

  public FileMetadataCache(DatasetContext context, Cluster cluster) {
    this.context = context;
    this.cluster = cluster;
    this.cache = CACHES.get(context.limits().cacheSize());
  }

  /** Returns the results in the files' order. Probes are compared by value. */
  @SuppressWarnings("unchecked") // A key holds its probe, which fixes the result's type.
  public <T extends Serializable> List<T> get(List<StoredFile> files, FileProbe<T> probe) {
    List<Object> scope =
        List.of(
            context.storage().identity(),
            context.definition().settings(),
            context.limits(),
            context.rebaseModes(),
            probe);
    int scopeHash = scope.hashCode();
    List<CacheKey> keys = files.stream().map(file -> new CacheKey(scopeHash, file, scope)).toList();
    Map<CacheKey, CacheEntry> entries = new HashMap<>(cache.getAllPresent(keys));
    List<CacheKey> missing = keys.stream().filter(key -> !entries.containsKey(key)).toList();
    if (!missing.isEmpty()) {
      List<T> found = probeAll(missing.stream().map(CacheKey::file).toList(), probe);
      for (int i = 0; i < found.size(); i++) {
        long weight = ENTRY_BYTES + probe.weigh(found.get(i));
        var entry = new CacheEntry(found.get(i), (int) Math.min(weight, Integer.MAX_VALUE));
        entries.put(missing.get(i), entry);
        cache.put(missing.get(i), entry);
      }
    }
    return keys.stream().map(key -> (T) requireNonNull(entries.get(key)).value()).toList();
  }

  private <T extends Serializable> List<T> probeAll(List<StoredFile> files, FileProbe<T> probe) {
    long bytes = files.stream().mapToLong(file -> probe.bytesParsed(file.length())).sum();
    if (files.size() > MAX_DRIVER_FILES || bytes > MAX_DRIVER_BYTES) {
      return cluster.run(files, new ProbeJob<>(context, probe, 1));
    }
    return new ProbeJob<>(context, probe, Runtime.getRuntime().availableProcessors()).run(files);
  }

  /** Reads files in parallel, with one thread per core, or more if the files are remote. */
  private record ProbeJob<T extends Serializable>(
      DatasetContext context, FileProbe<T> probe, int cores) implements Cluster.Job<StoredFile, T> {
    @Override
    public List<T> run(List<StoredFile> files) {
      int requests = context.limits().maxConcurrentRequests();
      boolean remote = files.stream().anyMatch(StoredFile::isRemote);
      FileProbe.Prober<T> prober = probe.prober(context);
      return Requests.map(
          files, remote ? requests : Math.min(cores, requests), file -> read(file, prober));
    }

    private T read(StoredFile file, FileProbe.Prober<T> prober) {
      try (FileBytes bytes = context.storage().open(file)) {
        return prober.probe(bytes);
      } catch (IOException e) {
        throw new EsqlfedException("Cannot read " + file.path() + ": " + e.getMessage(), e);
      }
    }
  }
}
