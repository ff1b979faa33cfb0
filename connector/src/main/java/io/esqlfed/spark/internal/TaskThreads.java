package io.esqlfed.spark.internal;

import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;

/** Lets another thread act as part of the current Spark task. */
public final class TaskThreads {
  private TaskThreads() {}

  /** The work, for a new thread, which then has the caller's task context if the caller has one. */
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
