package io.esqlfed.benchmark;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Measures what esqlfed's reader allocates on the heap while it reads a table into batches. */
record Allocation(Table table, Layout layout) {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  /** Each task's first batches size its buffers, and are left out. */
  private static final int SETTLING_BATCHES = 2;

  /** Only the last scan is reported, because the JIT compiler has finished by then. */
  private static final int SCANS = 3;

  /** Returns a measurement for each flat dataset. */
  static List<Allocation> of(Tables tables) {
    List<Allocation> all = new ArrayList<>();
    for (Layout layout : Layout.values()) {
      all.add(new Allocation(tables.access(), layout));
    }
    all.add(new Allocation(tables.sensors(), Layout.CSV));
    return all;
  }

  String name() {
    return table.name() + "." + layout.extension() + ": " + Query.ALL_COLUMNS.label();
  }

  /** Returns NaN if the table is so small that no task gets past its first batches. */
  double bytesPerRow(Rig rig) throws Exception {
    Source source = rig.source(table, layout);
    JavaSparkContext context =
        JavaSparkContext.fromSparkContext(rig.spark().session().sparkContext());
    AllocatedBytes total = new AllocatedBytes(0, 0, 0);
    for (int scan = 0; scan < SCANS; scan++) {
      Batch batch = scan(source);
      List<InputPartition> partitions = List.of(batch.planInputPartitions());
      PartitionReaderFactory readers = batch.createReaderFactory();
      total =
          context
              .parallelize(partitions, partitions.size())
              .map(partition -> drain(readers.createColumnarReader(partition)))
              .reduce(AllocatedBytes::plus);
      if (total.rows() != table.rows()) {
        throw new IllegalStateException(
            "%s gave %d rows of %d".formatted(name(), total.rows(), table.rows()));
      }
    }
    return total.steadyRows() == 0 ? Double.NaN : (double) total.steadyBytes() / total.steadyRows();
  }

  private static Batch scan(Source source) {
    TableProvider provider =
        (TableProvider)
            ServiceLoader.load(DataSourceRegister.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(register -> register.shortName().equals("esqlfed"))
                .findFirst()
                .orElseThrow();
    var options = new CaseInsensitiveStringMap(Map.of("path", source.folder()));
    var table =
        (SupportsRead)
            provider.getTable(
                provider.inferSchema(options), provider.inferPartitioning(options), options);
    return table.newScanBuilder(options).build().toBatch();
  }

  private static AllocatedBytes drain(PartitionReader<ColumnarBatch> reader) throws IOException {
    try (reader) {
      long settlingRows = 0;
      for (int batch = 0; batch < SETTLING_BATCHES; batch++) {
        if (!reader.next()) {
          return new AllocatedBytes(settlingRows, 0, 0);
        }
        settlingRows += reader.get().numRows();
      }
      long rows = 0;
      long before = THREADS.getCurrentThreadAllocatedBytes();
      while (reader.next()) {
        rows += reader.get().numRows();
      }
      long bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
      return new AllocatedBytes(settlingRows + rows, rows, bytes);
    }
  }

  private record AllocatedBytes(long rows, long steadyRows, long steadyBytes)
      implements Serializable {
    AllocatedBytes plus(AllocatedBytes other) {
      return new AllocatedBytes(
          rows + other.rows, steadyRows + other.steadyRows, steadyBytes + other.steadyBytes);
    }
  }
}
