package io.esqlfed.catalog.store;

import io.esqlfed.EsqlfedException;
import java.util.List;
import java.util.stream.Collectors;

/** Reports that a data source cannot be dropped because datasets use it. */
public final class InUseException extends EsqlfedException {
  private static final long serialVersionUID = 1L;

  private static final int SHOWN = 5;

  private final String dataSource;
  private final List<String> datasets;

  InUseException(String dataSource, List<String> datasets) {
    super(
        "Data source '%s' is in use by %s%s. Drop its datasets first, or in SQL add CASCADE"
            .formatted(
                dataSource,
                datasets.stream().limit(SHOWN).collect(Collectors.joining(", ")),
                datasets.size() > SHOWN ? " and " + (datasets.size() - SHOWN) + " more" : ""));
    this.dataSource = dataSource;
    this.datasets = List.copyOf(datasets);
  }

  public String dataSource() {
    return dataSource;
  }

  public List<String> datasets() {
    return datasets;
  }
}
