package io.esqlfed.spark;

import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.storage.Storage;
import io.esqlfed.stream.Ingestion;
import io.esqlfed.stream.KeyTypeRecord;
import io.esqlfed.stream.SchemaLoader;
import io.esqlfed.stream.StreamSchema;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.types.StructType;

/** Reads a dataset as a stream. Spark pushes nothing down to one. */
record StreamScan(ResolvedDataset dataset, SchemaLoader loader, SparkSession session)
    implements Scan {
  @Override
  public StructType readSchema() {
    return dataset.schema();
  }

  @Override
  public String description() {
    return "stream of " + dataset.context().definition().resource();
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return ScanMetric.all();
  }

  @Override
  public MicroBatchStream toMicroBatchStream(String checkpointLocation) {
    Storage storage = SessionSettings.stateStorage(session);
    SparkContext spark = session.sparkContext();
    var schema = new StreamSchema(loader, dataset);
    String folder = storage.qualify(checkpointLocation);
    new KeyTypeRecord(storage, folder).check(dataset);
    var ingestion = new Ingestion(dataset.context(), storage, folder, loader.warnings());
    WarningLog.logPlanning(spark, dataset.warnings());
    return new DatasetStream(dataset.context().definition(), ingestion, schema, spark);
  }
}
