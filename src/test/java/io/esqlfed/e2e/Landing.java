package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;

/**
 * Runs streams over a test's folder {@code in}, into a sink that keeps the first rows given for
 * each batch id.
 */
final class Landing {
  private final SparkExtension spark;
  private final Map<Long, List<String>> sink = new ConcurrentSkipListMap<>();

  Landing(SparkExtension spark) {
    this.spark = spark;
  }

  /** Writes a file in which apostrophes stand for double quotes. */
  Path land(String name, String... lines) {
    return spark.write("in/" + name, String.join("\n", lines).replace('\'', '"'));
  }

  /** The space shows that the location is not taken for a URI. */
  String checkpoint() {
    return spark.path("check point");
  }

  DataStreamReader reader(String... options) {
    DataStreamReader reader = spark.session().readStream().format("esqlfed");
    for (int i = 0; i < options.length; i += 2) {
      reader = reader.option(options[i], options[i + 1]);
    }
    return reader;
  }

  Dataset<Row> declared(String schema, String... options) {
    return reader(options).schema(schema).load(spark.path("in"));
  }

  Dataset<Row> inferred(String... options) {
    return reader(options).option("schema_location", spark.path("schemas")).load(spark.path("in"));
  }

  StreamingQuery start(Dataset<Row> stream, Trigger trigger) throws Exception {
    VoidFunction2<Dataset<Row>, Long> keep =
        (batch, id) ->
            sink.putIfAbsent(id, rows(batch).stream().map(row -> row.replace('"', '\'')).toList());
    return start(stream, trigger, keep);
  }

  StreamingQuery start(
      Dataset<Row> stream, Trigger trigger, VoidFunction2<Dataset<Row>, Long> action)
      throws Exception {
    DataStreamWriter<Row> writer = stream.writeStream().foreachBatch(action).trigger(trigger);
    // These classes are compiled against Spark 3.5, and Spark 4 declares another return type.
    MethodUtils.invokeMethod(writer, "option", "checkpointLocation", checkpoint());
    return writer.start();
  }

  /** Runs until no file is left, and returns the rows of each batch that is new to the sink. */
  List<List<String>> drain(Dataset<Row> stream) throws Exception {
    int before = sink.size();
    start(stream, Trigger.AvailableNow()).awaitTermination();
    return sink.values().stream().skip(before).toList();
  }

  List<String> drainRows(Dataset<Row> stream) throws Exception {
    return drain(stream).stream().flatMap(List::stream).toList();
  }

  List<String> allRows() {
    return sink.values().stream().flatMap(List::stream).toList();
  }

  /** Deletes files of Spark's own logs, as a crash or a rewind leaves them out. */
  void forget(String... names) throws IOException {
    for (String name : names) {
      Path file = Path.of(checkpoint(), name);
      Files.delete(file);
      Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
    }
  }
}
