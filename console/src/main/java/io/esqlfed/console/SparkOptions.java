package io.esqlfed.console;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Configures and starts the Spark that a command runs on. */
final class SparkOptions {
  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "A cluster to run on. Default: all the cores of this machine.")
  @Nullable String master;

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      description = "A Spark setting, such as spark.esqlfed.max_record_size=256mb.")
  Map<String, String> settings = new LinkedHashMap<>();

  /** Starts Spark with the settings that the command needs, or joins the one in this JVM. */
  SparkSession start(Shell shell, Map<String, String> needed) {
    SparkConf conf = conf();
    needed.forEach(conf::set);
    conf.set("spark.sql.datetime.java8API.enabled", "true")
        .setIfMissing("spark.app.name", "esqlfed")
        .setIfMissing("spark.master", "local[*]")
        .setIfMissing("spark.sql.session.timeZone", "UTC")
        // Spark's own pattern misses the underscore of access_key.
        .setIfMissing("spark.redaction.regex", "(?i)secret|password|token|access[._]?key")
        .setIfMissing("spark.ui.showConsoleProgress", String.valueOf(shell.interactive()));
    if (conf.get("spark.master").matches("local(\\[.*])?")) {
      embed(conf);
    } else if (!conf.contains("spark.submit.deployMode")) {
      // spark-submit ships the jar itself.
      conf.set("spark.jars", (conf.get("spark.jars", "") + "," + ownJar()).replaceFirst("^,", ""));
    }
    return SparkSession.builder().config(conf).getOrCreate();
  }

  /** Returns the settings of spark-submit and of the command line. */
  SparkConf conf() {
    var conf = new SparkConf();
    settings.forEach(conf::set);
    return master == null ? conf : conf.setMaster(master);
  }

  private static void embed(SparkConf conf) {
    int cores = Runtime.getRuntime().availableProcessors();
    conf.setIfMissing("spark.driver.host", "127.0.0.1")
        .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
        .setIfMissing("spark.ui.enabled", "false")
        .setIfMissing("spark.driver.maxResultSize", "0")
        // Otherwise a task that runs out of memory ends this process without a word.
        .setIfMissing("spark.executor.killOnFatalError.depth", "0")
        // The default of 200 suits a cluster; here each costs a file for every map task.
        .setIfMissing("spark.sql.shuffle.partitions", String.valueOf(4 * cores));
  }

  private static String ownJar() {
    return SparkOptions.class.getProtectionDomain().getCodeSource().getLocation().toString();
  }
}
