package io.esqlfed.metadata;

import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.List;

/** The executors, for planning work that is too much for the driver. */
public interface Cluster {
  /** Work on some of the files, which gives one result for each. */
  interface Job<T> extends Serializable {
    List<T> run(List<StoredFile> files);
  }

  /** Shares the files among tasks, and gives the results in the files' order. */
  <T> List<T> run(List<StoredFile> files, Job<T> job);
}
