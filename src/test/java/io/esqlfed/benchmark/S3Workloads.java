package io.esqlfed.benchmark;

import static io.esqlfed.benchmark.Engine.ESQLFED;
import static io.esqlfed.benchmark.Engine.SPARK;
import static io.esqlfed.benchmark.Query.ALL_COLUMNS;
import static io.esqlfed.benchmark.Query.ONE_DAY;

import io.esqlfed.benchmark.Workload.Trial;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.spark.sql.DataFrameReader;

/**
 * Reads from an S3 server on loopback, which shares the machine's cores with the engines. DuckDB
 * would have to download an extension, so it only gives the expected result, from local files.
 */
final class S3Workloads {

  private static final int ROWS_A_DAY = 200;

  private final Rig rig;
  private final int smallFileCount;
  private final int days;

  private S3Workloads(Rig rig) {
    this.rig = rig;
    this.smallFileCount = rig.smallFileCount(400);
    // At any scale, the days include the one that the query selects.
    this.days = (int) Math.max(31, rig.tables().scaled(3 * 365));
  }

  static List<Workload> of(Rig rig) {
    S3Workloads s3 = new S3Workloads(rig);
    String files = "S3: %,d small files, all columns".formatted(s3.smallFileCount);
    String day = "S3: one day of %,d, ".formatted(s3.days);
    return List.of(
        new Workload(WorkloadGroup.S3, files, s3::smallFiles),
        new Workload(WorkloadGroup.S3, day + "schema declared", s3::declaredDay),
        new Workload(WorkloadGroup.S3, day + "inferred, cache warm", s3::warmDay),
        new Workload(WorkloadGroup.S3, day + "inferred, cache cold", s3::coldDay));
  }

  private Trial smallFiles() throws Exception {
    Source local = rig.smallFiles(Layout.CSV, smallFileCount);
    Source remote = rig.s3().upload(local);
    return new Trial(
        rig.duckDb().queryResult(local, ALL_COLUMNS),
        Map.of(
            ESQLFED, () -> rig.spark().queryResult(ESQLFED, remote, ALL_COLUMNS),
            SPARK, () -> rig.spark().queryResult(SPARK, remote, ALL_COLUMNS)));
  }

  private Trial declaredDay() throws Exception {
    Source remote = rig.s3().upload(daily());
    String schema = remote.table().sparkSchema(remote.layout());
    DataFrameReader declared = rig.spark().reader(ESQLFED, remote).schema(schema);
    return new Trial(
        rig.duckDb().queryResult(daily(), ONE_DAY),
        Map.of(
            ESQLFED,
            () -> rig.spark().queryResult(declared.load(remote.folder()), ESQLFED, remote, ONE_DAY),
            SPARK,
            () -> rig.spark().queryResult(SPARK, remote, ONE_DAY)));
  }

  private Trial warmDay() throws Exception {
    Source remote = rig.s3().upload(daily());
    return new Trial(rig.duckDb().queryResult(daily(), ONE_DAY), atDefaults(() -> remote));
  }

  /** Each run reads a copy in a new bucket. */
  private Trial coldDay() throws Exception {
    AtomicReference<Source> copy = new AtomicReference<>();
    return new Trial(
        rig.duckDb().queryResult(daily(), ONE_DAY),
        atDefaults(copy::get),
        () -> copy.set(rig.s3().upload(daily())));
  }

  private Map<Engine, Run> atDefaults(Supplier<Source> remote) {
    return Map.of(ESQLFED, () -> rig.spark().queryResult(ESQLFED, remote.get(), ONE_DAY));
  }

  private Source daily() throws Exception {
    Table table = rig.tables().access().withRows((long) days * ROWS_A_DAY);
    return rig.data().daily(table, Layout.CSV, days, 1);
  }
}
