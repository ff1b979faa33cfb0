package io.esqlfed.e2e;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.read.Scans;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.util.Map;
import java.util.Optional;

/** Provides a store whose listing of CSV files never ends. */
public final class EndlessBucket implements Storage {
  private static final long serialVersionUID = 1L;
  private static final String ROOT = "mem://bucket/";

  /** Lists the given pattern, and prints the error. */
  public static void main(String[] arguments) {
    var definition = DatasetDefinition.of(Map.of("resource", ROOT + arguments[0]));
    try {
      DatasetFiles.discover(Scans.context(definition, new EndlessBucket(), Limits.DEFAULT));
    } catch (EsqlfedException refused) {
      System.out.println(refused.getMessage());
    }
  }

  @Override
  public String identity() {
    return "endless";
  }

  @Override
  public String qualify(String location) {
    return location;
  }

  @Override
  public Optional<Entry> find(String path) {
    return Optional.empty();
  }

  @Override
  public void list(String folder, Visitor visitor) {
    long key = 0;
    while (visitor.visit(new StoredFile(ROOT + "access-log-" + key + ".csv", 1, 0))) {
      key++;
    }
  }

  @Override
  public FileBytes open(StoredFile file) {
    throw new AssertionError("Listing opened " + file);
  }
}
