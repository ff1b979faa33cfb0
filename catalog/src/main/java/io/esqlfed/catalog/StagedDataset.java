package io.esqlfed.catalog;

import io.esqlfed.EsqlfedException;
import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;

/**
 * Holds a definition that is stored only when Spark commits it. Without staging, Spark would drop
 * the old dataset before learning that the new one is refused.
 *
 * <p>It claims to take writes only so that CREATE TABLE AS SELECT gets a refusal that says why.
 */
record StagedDataset(String name, StructType schema, CommitAction commit)
    implements StagedTable, SupportsWrite {
  /** Stores the definition, after checking its preconditions again. */
  interface CommitAction {
    void run() throws AnalysisException;
  }

  @Override
  public Set<TableCapability> capabilities() {
    return EnumSet.of(
        TableCapability.BATCH_WRITE, TableCapability.TRUNCATE, TableCapability.ACCEPT_ANY_SCHEMA);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    throw new EsqlfedException(
        "esqlfed is read-only, so "
            + name
            + " cannot be made from a query. Write the files with Spark, then define a dataset over them");
  }

  @Override
  public void commitStagedChanges() {
    try {
      commit.run();
    } catch (AnalysisException e) {
      // Spark catches these from a commit, though its Java interface does not declare them.
      ExceptionUtils.<RuntimeException>rethrow(e);
    }
  }

  @Override
  public void abortStagedChanges() {
    // Nothing is written before the commit.
  }
}
