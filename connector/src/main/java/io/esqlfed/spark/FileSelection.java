package io.esqlfed.spark;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.esqlfed.Warning;
import io.esqlfed.filter.Predicate;
import io.esqlfed.plan.QueryListings;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.plan.ScanFiles;
import io.esqlfed.spark.internal.CurrentQuery;
import java.util.List;
import java.util.stream.Stream;

/**
 * Holds the files of one scan. They are listed while Spark optimises the query: later a scan cannot
 * tell which query it is part of, and an overwrite may have deleted them.
 */
record FileSelection(ResolvedDataset dataset, Predicate filter, ScanFiles listed) {
  private static final LoadingCache<Object, QueryListings> QUERIES =
      Caffeine.newBuilder().weakKeys().build(query -> new QueryListings());

  FileSelection(ResolvedDataset dataset, Predicate filter) {
    this(dataset, filter, dataset.files().select(dataset.partitions(), filter, ofCurrentQuery()));
  }

  private static QueryListings ofCurrentQuery() {
    return CurrentQuery.identity().map(QUERIES::get).orElseGet(QueryListings::new);
  }

  List<Warning> warnings() {
    return Stream.concat(listed.warnings().stream(), dataset.schemaWarnings().stream()).toList();
  }
}
