package io.esqlfed.console.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.console.http.Refusal.Status;
import io.esqlfed.dataset.DatasetDefinition;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** Runs previews, each within a time limit that leaves out the time to start Spark. */
public record Previews(Supplier<SparkSession> spark, Duration limit) {
  JsonNode run(DatasetDefinition definition, ServedCatalog catalog) {
    SparkSession session = spark.get();
    String jobs = "preview-" + UUID.randomUUID();
    var preview =
        new FutureTask<JsonNode>(
            () -> {
              SparkSession.setActiveSession(session);
              session.sparkContext().setJobGroup(jobs, "esqlfed preview", true);
              return new Preview(definition, catalog, session).toJson();
            });
    var thread = new Thread(preview, jobs);
    thread.setDaemon(true);
    thread.start();
    try {
      return preview.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw Refusal.of(requireNonNull(e.getCause()), Status.ILLEGAL_ARGUMENT);
    } catch (TimeoutException e) {
      throw new Refusal(
          Status.TIMEOUT,
          "The preview was stopped after %s s. Try it on fewer files; the dataset can be saved without one"
              .formatted(limit.toSeconds()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(Status.SERVER, "The server is stopping");
    } finally {
      // Listing and sampling run on the thread itself, and the rows in Spark's jobs.
      if (preview.cancel(true)) {
        session.sparkContext().cancelJobGroup(jobs);
      }
    }
  }
}
