package io.esqlfed.plan;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.Settings;
import io.esqlfed.discovery.FileFilter;
import io.esqlfed.discovery.FolderFilter;
import io.esqlfed.discovery.Lister;
import io.esqlfed.discovery.Listing;
import io.esqlfed.discovery.ListingLimits;
import io.esqlfed.discovery.Resource;
import io.esqlfed.discovery.TableCheck;
import io.esqlfed.storage.StoredFile;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes the listers of a dataset's files. */
public final class Listers {
  private Listers() {}

  /** Lists the data files that a stream wants. Those of a checkpoint are never data. */
  public static Listing listForStream(
      DatasetContext context, List<String> checkpoints, Predicate<StoredFile> wanted) {
    return lister(context, true, checkpoints, wanted).list(FolderFilter.ALL);
  }

  static Lister forQueries(DatasetContext context, boolean hasSchema) {
    return lister(
        context, hasSchema || !context.definition().mappings().dynamic(), List.of(), null);
  }

  private static Lister lister(
      DatasetContext context,
      boolean allowsNoFiles,
      List<String> checkpoints,
      @Nullable Predicate<StoredFile> streamWants) {
    DatasetDefinition definition = context.definition();
    Limits limits = context.limits();
    ZoneId zone = context.zone().id();
    List<String> stateFolders =
        Stream.concat(
                checkpoints.stream(),
                Stream.of(Settings.SCHEMA_LOCATION, Settings.INDEX_LOCATION)
                    .flatMap(folder -> definition.find(folder).stream()))
            .flatMap(folder -> asListed(context, folder).stream())
            .toList();
    var filter =
        new FileFilter(
            definition.find(Settings.FILE_NAME_FILTER).orElse(null),
            definition
                .find(Settings.MODIFIED_AFTER)
                .map(time -> time.apply(zone))
                .orElse(Instant.MIN),
            definition
                .find(Settings.MODIFIED_BEFORE)
                .map(time -> time.apply(zone))
                .orElse(Instant.MAX),
            definition.get(Settings.SUBFOLDERS),
            allowsNoFiles,
            stateFolders,
            streamWants);
    return new Lister(
        context.storage(),
        Resource.parse(definition.resource()),
        definition.get(Settings.FILE_EXCLUSIONS),
        filter,
        new TableCheck(definition.get(Settings.TABLE_FOLDERS), definition.find(Settings.FORMAT)),
        new ListingLimits(
            limits.maxDiscoveredFiles(),
            limits.maxListedObjects(),
            limits.maxConcurrentRequests()));
  }

  /** Returns nothing for a folder that the dataset's storage cannot reach, and so never lists. */
  private static Optional<String> asListed(DatasetContext context, String folder) {
    try {
      return Optional.of(StringUtils.appendIfMissing(context.storage().qualify(folder), "/"));
    } catch (EsqlfedException unreachable) {
      return Optional.empty();
    }
  }
}
