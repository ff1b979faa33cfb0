package io.esqlfed.console.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.StringReader;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Prints results in one of the {@link Output} forms. */
public record Printer(Output output, Writer out) {
  private static final int FASTEST_ZSTD_LEVEL = 1;

  public void print(StructType schema, List<Row> rows) throws IOException {
    String lines =
        rows.stream().map(row -> output.line(row, schema) + "\n").collect(Collectors.joining());
    output.write(schema, new BufferedReader(new StringReader(lines)), out);
    out.flush();
  }

  /**
   * Prints a result of any size, in order.
   *
   * <p>Spark's own iterator computes one partition at a time, on one core. This computes as many at
   * once as there are cores, and holds only those, as compressed text.
   */
  public void stream(Dataset<Row> result) throws IOException {
    StructType schema = result.schema();
    Output form = output;
    JavaRDD<byte[]> texts =
        result.toJavaRDD().mapPartitions(rows -> List.of(compress(rows, schema, form)).iterator());
    int cores = result.sparkSession().sparkContext().defaultParallelism();
    var partitions = new PartitionBytes(texts, cores);
    try (var lines =
        new BufferedReader(new InputStreamReader(new ZstdInputStream(partitions), UTF_8))) {
      // This computes the first partitions, so that a query that fails at once prints no header.
      lines.mark(1);
      lines.read();
      lines.reset();
      output.write(schema, lines, out);
    } finally {
      out.flush();
    }
  }

  private static byte[] compress(Iterator<Row> rows, StructType schema, Output form)
      throws IOException {
    var bytes = new ByteArrayOutputStream();
    var frame = new ZstdOutputStream(bytes, FASTEST_ZSTD_LEVEL);
    try (Writer lines = new BufferedWriter(new OutputStreamWriter(frame, UTF_8))) {
      while (rows.hasNext()) {
        lines.append(form.line(rows.next(), schema)).append('\n');
      }
    }
    return bytes.toByteArray();
  }
}
