package io.esqlfed.spark.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;

/**
 * The query that this thread is optimising, of which the connector API tells a scan nothing. Where
 * a vendor has changed the classes that know it, there is no answer.
 */
public final class CurrentQuery {
  /**
   * What a write deletes before it runs its query.
   *
   * @param partitions folder names such as {@code day=1}; only files under all of them are deleted
   */
  public record Overwrite(String folder, List<String> partitions) {}

  private CurrentQuery() {}

  /** An object that the query shares with its subqueries alone, and that lives as long as it. */
  public static Optional<Object> identity() {
    try {
      var tracker = QueryPlanningTracker.get();
      return tracker.isDefined() ? Optional.of(tracker.get()) : Optional.empty();
    } catch (LinkageError e) {
      return Optional.empty();
    }
  }

  /** Empty for a dynamic partition overwrite too, which deletes only after it has read. */
  public static Optional<Overwrite> overwrite(SparkContext spark) {
    try {
      String id = spark.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
      QueryExecution running =
          id == null ? null : SQLExecution.getQueryExecution(Long.parseLong(id));
      // A write that has finished plans cached queries again, under its own execution id.
      if (running == null
          || !identity().equals(Optional.of(running.tracker()))
          || !(running.logical() instanceof InsertIntoHadoopFsRelationCommand write)
          || write.mode() != SaveMode.Overwrite
          || write.dynamicPartitionOverwrite()) {
        return Optional.empty();
      }
      List<String> partitions = new ArrayList<>();
      for (var keys = write.staticPartitions().iterator(); keys.hasNext(); ) {
        var key = keys.next();
        partitions.add(ExternalCatalogUtils.getPartitionPathString(key._1(), key._2()));
      }
      return Optional.of(new Overwrite(write.outputPath().toString(), partitions));
    } catch (LinkageError e) {
      return Optional.empty();
    }
  }
}
