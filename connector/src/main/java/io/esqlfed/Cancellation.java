package io.esqlfed;

import java.util.concurrent.CancellationException;
import org.apache.spark.TaskContext;

/** Stops work that has been cancelled. */
public final class Cancellation {
  private Cancellation() {}

  /**
   * Throws if this thread is interrupted or its task is killed, which Spark by default does without
   * an interrupt. The exception is not an {@link EsqlfedException}, so no file is blamed for it.
   */
  public static void check() {
    TaskContext task = TaskContext.get();
    if (Thread.currentThread().isInterrupted() || (task != null && task.isInterrupted())) {
      throw new CancellationException("The read was cancelled.");
    }
  }
}
