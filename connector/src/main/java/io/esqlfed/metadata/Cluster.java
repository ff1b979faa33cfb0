package io.esqlfed.metadata;

import java.io.Serializable;
import java.util.List;

/** Runs planning work on the executors when it is too much for the driver. */
public interface Cluster {
  /**
   * Processes some of the items, which are mostly files, and returns its results in their order.
   */
  interface Job<I, T> extends Serializable {
    List<T> run(List<I> items);
  }

  /** Divides the items among tasks, and returns the results in the items' order. */
  <I, T> List<T> run(List<I> items, Job<I, T> job);
}
