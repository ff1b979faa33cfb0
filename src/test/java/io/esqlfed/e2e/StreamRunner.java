package io.esqlfed.e2e;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

/**
 * Streams the ids in {@code ROOT/in} to Spark's JSON sink, until it is killed or, if asked, until
 * no file is left.
 */
public final class StreamRunner {
  private StreamRunner() {}

  /** The arguments are the root, the sink's folder, and whether to end. */
  public static void main(String[] arguments) throws Exception {
    String root = arguments[0];
    SparkSession spark =
        SparkSession.builder().master("local[2]").config("spark.ui.enabled", false).getOrCreate();
    spark
        .readStream()
        .format("esqlfed")
        .option("schema_location", root + "/schemas")
        .option("rescued_column", "rescued")
        .option("max_files_per_trigger", 3)
        .load(root + "/in")
        .select("id")
        .writeStream()
        .format("json")
        .option("checkpointLocation", root + "/checkpoint")
        .trigger(
            Boolean.parseBoolean(arguments[2]) ? Trigger.AvailableNow() : Trigger.ProcessingTime(0))
        .start(arguments[1])
        .awaitTermination();
    spark.stop();
  }
}
