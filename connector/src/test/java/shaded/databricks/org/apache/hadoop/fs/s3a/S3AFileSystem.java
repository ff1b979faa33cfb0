package shaded.databricks.org.apache.hadoop.fs.s3a;

/** Provides the standard S3A under the name that it has on Databricks. */
@SuppressWarnings("SameNameButDifferent")
public final class S3AFileSystem extends org.apache.hadoop.fs.s3a.S3AFileSystem {}
