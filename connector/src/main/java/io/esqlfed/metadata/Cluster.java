package io.esqlfed.metadata;

import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.List;

/** Runs planning work on the executors when it is too much for the driver. */
public interface Cluster {
  /** Processes some of the files, and returns one result for each. */
  interface Job<T> extends Serializable {
    List<T> run(List<StoredFile> files);
  }

  /** Divides the files among tasks, and returns the results in the files' order. */
  <T> List<T> run(List<StoredFile> files, Job<T> job);
}
