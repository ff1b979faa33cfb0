package io.esqlfed.spark;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.indexing.IndexUpdate;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Creates, updates and drops a dataset's indexes, for Spark SQL and for the command line. */
public final class IndexStatements {
  private final DatasetAccess access;

  public IndexStatements(DatasetAccess access) {
    this.access = access;
  }

  /** Returns the columns that have Bloom filters, by the name of their index. */
  public Map<String, List<ColumnPath>> definitions() {
    return access.indexFolder().map(IndexFolder::definitions).orElse(Map.of());
  }

  public String location() {
    return folder().location();
  }

  /**
   * Brings the index up to date, with that name for those columns beside the names that it has. The
   * name is stored last, so that queries do not use a first index that failed.
   */
  public IndexUpdate.UpdateResult create(String name, List<ColumnPath> columns) {
    Map<String, List<ColumnPath>> wanted = new HashMap<>(definitions());
    wanted.put(IndexFolder.storedName(name), columns);
    IndexUpdate.UpdateResult result = update(wanted, columns);
    folder().define(name, columns);
    return catchUp(wanted, result);
  }

  public IndexUpdate.UpdateResult update() {
    Map<String, List<ColumnPath>> wanted = definitions();
    return catchUp(wanted, update(wanted, List.of()));
  }

  /**
   * An update drops the filters that it does not know of, so it runs again if an index was made
   * meanwhile.
   */
  private IndexUpdate.UpdateResult catchUp(
      Map<String, List<ColumnPath>> used, IndexUpdate.UpdateResult result) {
    return used.entrySet().containsAll(definitions().entrySet()) ? result : update().after(result);
  }

  /** Returns whether there was such an index. */
  public boolean drop(String name) {
    return access.indexFolder().map(folder -> folder.drop(name)).orElse(false);
  }

  private IndexUpdate.UpdateResult update(
      Map<String, List<ColumnPath>> definitions, List<ColumnPath> required) {
    Function<DatasetIndex, ResolvedDataset> resolve =
        index -> {
          ResolvedDataset dataset = access.loader(access.context(), index).forQuery();
          check(dataset, required);
          return dataset;
        };
    return new IndexUpdate(
            access.indexAccess(folder(), true),
            resolve,
            access.session().sparkContext().defaultParallelism())
        .run(definitions.values().stream().flatMap(List::stream).toList());
  }

  private static void check(ResolvedDataset dataset, List<ColumnPath> required) {
    if (dataset.fileFormat().hasStatistics()) {
      throw new EsqlfedException(
          "Only text files are indexed. Files of the format %s have statistics of their own, which queries use already."
              .formatted(dataset.format().label()));
    }
    NameMatching names = dataset.context().names();
    for (ColumnPath path : required) {
      if (dataset.columns().stream()
          .noneMatch(
              column ->
                  names.key(column.path().quoted()).equals(names.key(path.quoted()))
                      && column.isScalar()
                      && column.origin() != Column.Origin.PARTITION_KEY)) {
        throw new EsqlfedException(
            ("%s cannot have a Bloom filter. Name a column of the files, or a field of a struct, that has single values."
                    + " A partition key needs none.")
                .formatted(path.quoted()));
      }
    }
  }

  private IndexFolder folder() {
    return access
        .indexFolder()
        .orElseThrow(
            () ->
                new EsqlfedException(
                    "An index needs a folder. Set index_location, or define the dataset in an esqlfed catalog."));
  }
}
