package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.dataset.DatasetDefinition;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** Runs previews, each within a time limit that leaves out the time to start Spark. */
public record Previews(Supplier<SparkSession> spark, Duration limit) {
  JsonNode run(DatasetDefinition definition, ServedCatalog catalog) {
    SparkSession session = spark.get();
    String jobs = "preview-" + UUID.randomUUID();
    return new TimeLimit(limit)
        .run(
            () -> {
              SparkSession.setActiveSession(session);
              session.sparkContext().setJobGroup(jobs, "esqlfed preview", true);
              return new Preview(definition, catalog, session).toJson();
            },
            "The preview was stopped after %d s. Try it on fewer files; the dataset can be saved without one"
                ::formatted,
            // Listing and sampling run on the thread itself, and the rows in Spark's jobs.
            () -> session.sparkContext().cancelJobGroup(jobs));
  }
}
