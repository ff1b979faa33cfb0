package io.esqlfed.spark.internal;

import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;

/** Lets another thread act as part of the current Spark task. */
public final class TaskThreads {
  private TaskThreads() {}

  /** Wraps work for a new thread, so that it runs with the caller's task context, if any. */
  public static Runnable inCurrentTask(Runnable work) {
    TaskContext task = TaskContext.get();
    if (task == null) {
      return work;
    }
    return () -> {
      TaskContext$.MODULE$.setTaskContext(task);
      work.run();
    };
  }
}
