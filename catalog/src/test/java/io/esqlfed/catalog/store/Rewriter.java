package io.esqlfed.catalog.store;

import io.esqlfed.dataset.DatasetDefinition;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Replaces one dataset over and over, with definitions so long that a torn write would show. */
final class Rewriter {
  static final String NAME = "contested";

  private static final int LENGTH = 200_000;

  private Rewriter() {}

  static DatasetDefinition version(int number) {
    String digit = String.valueOf(number % 10);
    return DatasetDefinition.of(
        Map.of("resource", "/data/" + number, "null_value", digit.repeat(LENGTH + number % 1000)));
  }

  /** Returns the number of the stored version, which must be complete. */
  static int storedVersion(Definitions store) {
    DatasetDefinition stored = store.dataset(NAME);
    int number = Integer.parseInt(stored.resource().substring("/data/".length()));
    if (!stored.equals(version(number))) {
      throw new AssertionError("Version " + number + " is mixed with another");
    }
    return number;
  }

  /** Takes a location, then Hadoop settings as {@code key=value}. */
  static Definitions open(String[] arguments) {
    Configuration hadoop = new Configuration();
    Stream.of(arguments)
        .skip(1)
        .map(setting -> setting.split("=", 2))
        .forEach(parts -> hadoop.set(parts[0], parts[1]));
    return new Definitions(arguments[0], null, hadoop);
  }

  /** Writes until it is killed. */
  public static void main(String[] arguments) {
    Definitions store = open(arguments);
    for (int number = 1; number > 0; number++) {
      store.putDataset(NAME, version(number));
    }
  }
}
