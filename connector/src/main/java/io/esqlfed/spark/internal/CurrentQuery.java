package io.esqlfed.spark.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;

/**
 * Finds the query that this thread is optimising, which the connector API hides from a scan. Where
 * a vendor has changed the classes involved, the methods return nothing.
 */
public final class CurrentQuery {
  /** A write first deletes the folder's files that lie under all {@code key=value} partitions. */
  public record Overwrite(String folder, List<String> partitions) {}

  /** Comments may come before the statement. */
  private static final Pattern CREATE_INDEX =
      Pattern.compile("(?is)(?:\\s++|--[^\\n]*+|/\\*.*?\\*/){0,100}+CREATE\\s+INDEX\\s");

  private CurrentQuery() {}

  /** Returns an object that only the query and its subqueries share, and that lives as long. */
  public static Optional<Object> identity() {
    try {
      var tracker = QueryPlanningTracker.get();
      return tracker.isDefined() ? Optional.of(tracker.get()) : Optional.empty();
    } catch (LinkageError e) {
      return Optional.empty();
    }
  }

  /**
   * Returns whether this thread is inside {@code readStream}. A table is asked for its schema
   * before it learns that.
   */
  public static boolean isLoadingStream() {
    return isCalledBy(".DataStreamReader");
  }

  /** Returns whether this thread is analysing a CREATE INDEX statement. */
  public static boolean isCreatingIndex() {
    try {
      var sql = CurrentOrigin.get().sqlText();
      return sql.isDefined() && CREATE_INDEX.matcher(sql.get()).lookingAt();
    } catch (LinkageError e) {
      return false;
    }
  }

  /** Returns whether this thread is optimising a subquery, apart from the query around it. */
  public static boolean isOptimisingSubquery() {
    return isCalledBy("$OptimizeSubqueries$");
  }

  /** Returns whether the query has a join, or a subquery that becomes one, if it is running. */
  public static Optional<Boolean> hasJoin(SparkContext spark) {
    try {
      return running(spark)
          .map(QueryExecution::analyzed)
          .map(
              plan ->
                  plan.containsPattern(TreePattern.JOIN())
                      || plan.containsPattern(TreePattern.LIST_SUBQUERY())
                      || plan.containsPattern(TreePattern.EXISTS_SUBQUERY()));
    } catch (LinkageError e) {
      return Optional.empty();
    }
  }

  /** Leaves out a dynamic partition overwrite, because that deletes only after it has read. */
  public static List<Overwrite> overwrites(SparkContext spark) {
    try {

      List<Overwrite> found = new ArrayList<>();
      running(spark).ifPresent(query -> addOverwrites(query.logical(), found));
      return found;
    } catch (LinkageError e) {
      return List.of();
    }
  }

  private static boolean isCalledBy(String classNameEnd) {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith(classNameEnd)));
  }

  private static Optional<QueryExecution> running(SparkContext spark) {
    // A write that has finished plans cached queries again, under its own execution id.
    return Optional.ofNullable(spark.getLocalProperty(SQLExecution.EXECUTION_ID_KEY()))
        .map(id -> SQLExecution.getQueryExecution(Long.parseLong(id)))
        .filter(query -> identity().equals(Optional.of(query.tracker())));
  }

  private static void addOverwrites(Object plan, List<Overwrite> found) {
    if (plan instanceof Union inserts) {
      // This is a multi-INSERT. Its children() returns a Seq, which differs by Scala version.
      var children = ((scala.collection.Iterable<?>) inserts.productElement(0)).iterator();
      while (children.hasNext()) {
        addOverwrites(children.next(), found);
      }
    } else if (plan instanceof InsertIntoHadoopFsRelationCommand write
        && write.mode() == SaveMode.Overwrite
        && !write.dynamicPartitionOverwrite()) {
      List<String> partitions = new ArrayList<>();
      for (var keys = write.staticPartitions().iterator(); keys.hasNext(); ) {
        var key = keys.next();
        partitions.add(ExternalCatalogUtils.getPartitionPathString(key._1(), key._2()));
      }
      found.add(new Overwrite(write.outputPath().toString(), partitions));
    }
  }
}
