package io.esqlfed.spark;

import static java.lang.Thread.currentThread;

import io.esqlfed.EsqlfedException;
import io.esqlfed.metadata.Cluster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs planning work as a Spark job. Items and results travel as bytes, because {@code
 * spark.serializer} may be Kryo, which cannot write records and may demand registered classes.
 */
record SparkCluster(SparkContext context) implements Cluster {
  /** Running several tasks per core evens out files of different cost. */
  private static final int TASKS_PER_CORE = 4;

  @Override
  public <I, T> List<T> run(List<I> items, Job<I, T> job) {
    if (items.isEmpty()) {
      return List.of();
    }
    int tasks = Math.min(items.size(), context.defaultParallelism() * TASKS_PER_CORE);
    long size = items.size();
    List<byte[]> shares =
        IntStream.range(0, tasks)
            .mapToObj(i -> items.subList((int) (i * size / tasks), (int) ((i + 1) * size / tasks)))
            .map(SparkCluster::pack)
            .toList();
    try {
      return JavaSparkContext.fromSparkContext(context)
          .parallelize(shares, tasks)
          // A file's status may be of a class that only the task's own loader has.
          .map(share -> pack(job.run(unpack(share, currentThread().getContextClassLoader()))))
          .collect()
          .stream()
          .flatMap(results -> SparkCluster.<T>unpack(results, getClass().getClassLoader()).stream())
          .toList();
    } catch (Exception e) {
      // A file's error should read the same whether the driver or a task met it.
      EsqlfedException cause = ExceptionUtils.throwableOfType(e, EsqlfedException.class);
      if (cause != null) {
        throw cause;
      }
      throw e;
    }
  }

  private static byte[] pack(List<?> values) {
    return SerializationUtils.serialize(new ArrayList<>(values));
  }

  @SuppressWarnings("unchecked") // Each caller unpacks the list that its counterpart packed.
  private static <T> List<T> unpack(byte[] bytes, ClassLoader loader) {
    try (var in = new ClassLoaderObjectInputStream(loader, new ByteArrayInputStream(bytes))) {
      return (List<T>) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("The driver and an executor have different classes.", e);
    }
  }
}
