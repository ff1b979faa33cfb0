package io.esqlfed.spark;

import io.esqlfed.EsqlfedException;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Implements {@code format("esqlfed")} and {@code USING esqlfed}. */
public final class EsqlfedSource
    implements TableProvider, DataSourceRegister, CreatableRelationProvider {
  @Override
  public String shortName() {
    return "esqlfed";
  }

  @Override
  public boolean supportsExternalMetadata() {
    return true;
  }

  /** Returns no columns, so that {@link #getTable} can tell a user's schema. The table infers. */
  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    if (SessionTable.isBeingCreated(options)) {
      // With no column list, this is the only call in which a bad definition can be refused.
      new ReaderOptions(options, SparkSession.active()).definition();
    }
    return new StructType();
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    Table table = new ReaderOptions(options, SparkSession.active()).table(schema);
    return SessionTable.isBeingCreated(options) ? new SessionTable.Draft(schema) : table;
  }

  /** Spark sends writes here when the table takes none. Otherwise it reports an internal error. */
  @Override
  public BaseRelation createRelation(
      SQLContext context,
      SaveMode mode,
      scala.collection.immutable.Map<String, String> options,
      Dataset<Row> data) {
    throw new EsqlfedException(
        "esqlfed only reads. Write with one of Spark's own formats, such as parquet or csv.");
  }
}
