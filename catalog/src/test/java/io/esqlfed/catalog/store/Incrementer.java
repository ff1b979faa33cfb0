package io.esqlfed.catalog.store;

import io.esqlfed.dataset.DatasetDefinition;
import java.util.Map;

/** Keeps a counter in a dataset's resource, so that a lost update shows in the total. */
final class Incrementer {
  static final int TIMES = 10;

  private static final String NAME = "counter";

  private Incrementer() {}

  static int count(Definitions store) {
    return store.findDataset(NAME).map(found -> Integer.parseInt(found.resource())).orElse(0);
  }

  static void increment(Definitions store) {
    try (var unused = store.lock()) {
      store.putDataset(NAME, DatasetDefinition.of(Map.of("resource", "" + (count(store) + 1))));
    }
  }

  /** Takes the same arguments as {@link Rewriter}. */
  public static void main(String[] arguments) {
    Definitions store = Rewriter.open(arguments);
    for (int i = 0; i < TIMES; i++) {
      increment(store);
    }
    // A file system client's threads would keep the process alive.
    System.exit(0);
  }
}
