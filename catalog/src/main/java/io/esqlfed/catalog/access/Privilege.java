package io.esqlfed.catalog.access;

import java.util.List;
import java.util.stream.Stream;

/** Lists what a key may do to a dataset or a data source, under Elasticsearch's names. */
public enum Privilege {
  /** Previews a dataset, or uses a data source in one. */
  READ("read", "read"),
  CREATE("create_dataset", "create"),
  READ_METADATA("read_dataset_metadata", "read_metadata"),
  DELETE("delete_dataset", "delete");

  private final String onDatasets;
  private final String onDataSources;

  Privilege(String onDatasets, String onDataSources) {
    this.onDatasets = onDatasets;
    this.onDataSources = onDataSources;
  }

  public String word(Subjects subjects) {
    return subjects == Subjects.DATASETS ? onDatasets : onDataSources;
  }

  /** Managing datasets does not include reading their rows. */
  boolean isGivenBy(String word, Subjects subjects) {
    return word.equals(word(subjects))
        || (word.equals(subjects.manage) && (this != READ || subjects != Subjects.DATASETS));
  }

  static List<String> wordsFor(Subjects subjects) {
    return Stream.concat(
            Stream.of(values()).map(privilege -> privilege.word(subjects)),
            Stream.of(subjects.manage))
        .toList();
  }
}
