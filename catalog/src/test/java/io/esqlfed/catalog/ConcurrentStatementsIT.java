package io.esqlfed.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.e2e.SparkExtension;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests that concurrent statements have the same outcome as if they ran in sequence. */
class ConcurrentStatementsIT {
  private static final int ROUNDS = 5;
  private static final String ORDERS = "TABLE fed.lake.orders USING esqlfed LOCATION '$/a.csv'";

  @RegisterExtension
  @Order(1)
  final SparkExtension spark = new SparkExtension();

  @RegisterExtension
  @Order(2)
  final CatalogExtension fed = new CatalogExtension(spark);

  private List<Throwable> failures(String... statements) {
    return AtOnce.failures(statements.length, number -> fed.sql(statements[number]));
  }

  /** Runs the statement four times at once, each with its own number in place of {@code #}. */
  private List<Throwable> failuresOfFour(String statement) {
    return failures(
        IntStream.range(0, 4)
            .mapToObj(number -> statement.replace("#", String.valueOf(number)))
            .toArray(String[]::new));
  }

  @RepeatedTest(ROUNDS)
  void oneCreateOfANameSucceeds() {
    assertThat(failuresOfFour("CREATE NAMESPACE fed.lake COMMENT '#'"))
        .hasSize(3)
        .allSatisfy(failure -> assertThat(failure).hasMessageContaining("SCHEMA_ALREADY_EXISTS"));
    assertThat(failuresOfFour("CREATE " + ORDERS + " COMMENT '#'"))
        .hasSize(3)
        .allSatisfy(failure -> assertThat(failure).hasMessageContaining("VIEW_ALREADY_EXISTS"));
  }

  @RepeatedTest(ROUNDS)
  void ifNotExistsAndIfExistsNeverFail() {
    assertThat(failuresOfFour("CREATE NAMESPACE IF NOT EXISTS fed.lake")).isEmpty();
    assertThat(failuresOfFour("CREATE " + ORDERS.replace("TABLE", "TABLE IF NOT EXISTS")))
        .isEmpty();
    assertThat(failuresOfFour("DROP TABLE IF EXISTS fed.lake.orders")).isEmpty();
    assertThat(failuresOfFour("DROP NAMESPACE IF EXISTS fed.lake")).isEmpty();
    assertThat(fed.sql("SHOW NAMESPACES IN fed")).containsExactly("default");
  }

  @RepeatedTest(ROUNDS)
  void noAlterIsLost() {
    fed.sql("CREATE NAMESPACE fed.lake", "CREATE " + ORDERS);

    assertThat(
            failures(
                "ALTER TABLE fed.orders SET TBLPROPERTIES (null_value = 'none')",
                "ALTER TABLE fed.orders SET TBLPROPERTIES (error_mode = 'skip_row')",
                "ALTER NAMESPACE fed.lake SET PROPERTIES (region = 'eu-west-1')",
                "ALTER NAMESPACE fed.lake SET PROPERTIES (auth = 'anonymous')"))
        .isEmpty();
    assertThat(fed.store().dataset("orders").settings().asText())
        .containsOnlyKeys("null_value", "error_mode");
    assertThat(fed.store().dataSource("lake").toString()).contains("eu-west-1", "anonymous");
  }

  @RepeatedTest(ROUNDS)
  void aDatasetIsRenamedOnce() {
    fed.sql("CREATE NAMESPACE fed.lake", "CREATE " + ORDERS);

    assertThat(failuresOfFour("ALTER TABLE fed.orders RENAME TO orders#")).hasSize(3);
    assertThat(fed.sql("SHOW TABLES IN fed")).hasSize(1);
  }

  @RepeatedTest(ROUNDS)
  void aDroppedDatasetIsNotBroughtBack() {
    fed.sql("CREATE NAMESPACE fed.lake", "CREATE " + ORDERS);

    failures("REPLACE " + ORDERS, "COMMENT ON TABLE fed.orders IS 'x'", "DROP TABLE fed.orders");

    assertThat(fed.sql("SHOW TABLES IN fed")).isEmpty();
  }

  @RepeatedTest(ROUNDS)
  void aDatasetIsNotLeftWithoutItsDataSource() {
    fed.sql("CREATE NAMESPACE fed.lake");

    assertThat(failures("CREATE " + ORDERS, "DROP NAMESPACE fed.lake")).hasSize(1);
    assertThat(fed.store().findDataset("orders").isPresent())
        .isEqualTo(fed.store().hasDataSource("lake"));
  }
}
