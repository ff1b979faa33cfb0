package io.esqlfed.console.table;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;

/**
 * Opens a separate Spark session in which {@code t} is a given table. A temporary view would hide
 * {@code _file}, and loading by options would list the files again.
 */
public final class TableSession implements AutoCloseable {
  static final String TABLE = "t";
  static final String ID_OPTION = "id";

  private static final String CATALOG = "files";

  /** Spark makes a catalog by reflection and gives it only text, so it finds its table here. */
  private static final Map<String, Table> OPEN = new ConcurrentHashMap<>();

  private final String id = UUID.randomUUID().toString();
  private final SparkSession spark;

  /** Makes the new session this thread's active one. */
  public TableSession(SparkSession parent, Table table) {
    spark = parent.newSession();
    SparkSession.setActiveSession(spark);
    spark.conf().set("spark.sql.catalog." + CATALOG, SingleTableCatalog.class.getName());
    spark.conf().set("spark.sql.catalog." + CATALOG + "." + ID_OPTION, id);
    spark.conf().set("spark.sql.defaultCatalog", CATALOG);
    OPEN.put(id, table);
  }

  static Table find(String id) {
    return requireNonNull(OPEN.get(id));
  }

  public SparkSession spark() {
    return spark;
  }

  public Dataset<Row> table() {
    return spark.table(TABLE);
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }
}
