package io.esqlfed.console.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.console.http.Refusal.Status;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongFunction;

/** Runs work that reaches a store on a thread of its own, and gives it up when its time is over. */
record TimeLimit(Duration limit) {
  /**
   * Returns the work's result. Its failure is the caller's mistake.
   *
   * @param whenLate takes the limit in seconds, and gives the reason for stopping
   * @param onCancel stops whatever an interrupt of the thread does not
   */
  JsonNode run(Callable<JsonNode> work, LongFunction<String> whenLate, Runnable onCancel) {
    var task = new FutureTask<>(work);
    var thread = new Thread(task, "esqlfed-call");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw Refusal.of(requireNonNull(e.getCause()), Status.ILLEGAL_ARGUMENT);
    } catch (TimeoutException e) {
      throw new Refusal(Status.TIMEOUT, whenLate.apply(limit.toSeconds()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(Status.SERVER, "The server is stopping");
    } finally {
      if (task.cancel(true)) {
        onCancel.run();
      }
    }
  }

  JsonNode run(Callable<JsonNode> work) {
    return run(work, "The store did not answer within %d s"::formatted, () -> {});
  }
}
