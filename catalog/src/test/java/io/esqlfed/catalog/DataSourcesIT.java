package io.esqlfed.catalog;

import static io.esqlfed.storage.S3Server.MAIN;
import static io.esqlfed.storage.S3Server.OTHER;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.catalog.source.StandInSts;
import io.esqlfed.e2e.SparkExtension;
import io.esqlfed.storage.S3Server;
import io.esqlfed.storage.S3Server.Account;
import io.esqlfed.storage.s3.S3Credentials;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests queries against the S3 server with each kind of credentials. */
class DataSourcesIT {
  @RegisterExtension
  @Order(1)
  final SparkExtension spark = new SparkExtension();

  @RegisterExtension
  @Order(2)
  final CatalogExtension fed = new CatalogExtension(spark);

  private final S3Server s3 = S3Server.shared();

  /** Defines a data source and a dataset in it, both called {@code name}. */
  private void define(String name, String bucket, String credentials) {
    fed.sql(
        "CREATE NAMESPACE fed.%s WITH PROPERTIES (endpoint = '%s', region = 'us-east-1', %s)"
            .formatted(name, s3.endpoint(), credentials),
        "CREATE TABLE fed.%s.%s USING esqlfed LOCATION 's3://%s/*.csv'"
            .formatted(name, name, bucket));
  }

  private static String keys(Account account) {
    return "access_key = '%s', secret_key = '%s'"
        .formatted(account.accessKey(), account.secretKey());
  }

  private String bucket(Account owner, String content) {
    String bucket = s3.newBucket(owner);
    s3.put(bucket, "a.csv", content);
    return bucket;
  }

  @Test
  void oneQueryJoinsDataSourcesWithDifferentCredentials() {
    define("orders", bucket(MAIN, "id,item\n1,pen\n2,ink\n"), keys(MAIN));
    define("prices", bucket(OTHER, "item,price\nink,4\n"), keys(OTHER));

    assertThat(fed.sql("SELECT id, price FROM fed.orders JOIN fed.prices USING (item)"))
        .containsExactly("2|4");
  }

  @Test
  void aWrongKeyFailsAfterARightOneHasReadAndWhateverTheClusterMayRead() {
    s3.hadoopSettings().forEach(spark.session().conf()::set);
    fed.sql("SET spark.esqlfed.listing_ttl = 1h");
    String bucket = bucket(MAIN, "n\n1\n");
    define("good", bucket, keys(MAIN));
    define("bad", bucket, keys(new Account(MAIN.accessKey(), "mistyped")));
    define("cluster", bucket, "auth = 'auto'");

    assertThat(fed.sql("SELECT * FROM fed.good CROSS JOIN fed.cluster")).containsExactly("1|1");
    assertThat(fed.failure("SELECT * FROM fed.bad")).contains("Access denied");

    fed.sql("ALTER NAMESPACE fed.good SET PROPERTIES (secret_key = 'revoked')");
    assertThat(fed.failure("SELECT * FROM fed.good")).contains("Access denied");
  }

  @Test
  void anonymousAccessReadsOnlyPublicBuckets() {
    s3.hadoopSettings().forEach(spark.session().conf()::set);
    String open = s3.newPublicBucket();
    s3.put(open, "a.csv", "n\n1\n");
    define("open", open, "auth = 'anonymous'");

    assertThat(fed.sql("SELECT * FROM fed.open")).containsExactly("1");
    assertThat(
            fed.failure("SELECT * FROM fed.open.`s3://%s/*.csv`".formatted(bucket(MAIN, "n\n2\n"))))
        .contains("Access denied");
  }

  @Test
  void aDatasetsRegionOutranksItsDataSources() {
    define("far", bucket(MAIN, "n\n1\n"), keys(MAIN));

    fed.sql("ALTER TABLE fed.far SET TBLPROPERTIES (region = 'eu-west-2')");
    s3.gate().clearCounts();

    assertThat(fed.sql("SELECT * FROM fed.far")).containsExactly("1");
    assertThat(s3.gate().requests())
        .isNotEmpty()
        .allMatch(request -> request.authorization().contains("/eu-west-2/"));
  }

  @Test
  void aFederatedIdentityIsRenewedOnlyWhenItsKeysRunOut() throws IOException {
    var keys = new S3Credentials.Keys(OTHER.accessKey(), OTHER.secretKey(), "session");
    try (StandInSts sts = new StandInSts()) {
      define(
          "role",
          bucket(OTHER, "n\n1\n"),
          "role_arn = 'arn:aws:iam::1:role/r', sts_endpoint = '%s', token_file = '%s'"
              .formatted(sts.endpoint(), spark.write("token", "jwt")));

      sts.respond(403, "<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>");
      assertThat(fed.failure("SELECT * FROM fed.role")).contains("STS", "role_arn", "AccessDenied");

      sts.grant(keys, Duration.ZERO);
      assertThat(fed.sql("SELECT * FROM fed.role")).containsExactly("1");

      sts.grant(keys, Duration.ofHours(1));
      sts.calls().clear();
      assertThat(fed.sql("SELECT * FROM fed.role", "SELECT * FROM fed.role")).containsExactly("1");
      assertThat(sts.calls()).hasSize(1);
    }
  }
}
