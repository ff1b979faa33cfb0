package io.esqlfed.storage.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.storage.DiskContract;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.s3.S3Access;
import io.esqlfed.storage.s3.S3Credentials;
import java.time.Duration;
import java.time.Instant;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests a Hadoop file system other than S3A, using ViewFs mounted on a local folder. */
class HadoopStorageTest extends DiskContract {
  @Override
  protected Storage storage() {
    return HadoopStorage.of(mounted(), (String) null);
  }

  @Override
  protected String root() {
    return "viewfs://test/data/";
  }

  @Test
  void aPathWithNoSchemeIsOnTheDefaultFileSystem() {
    assertThat(storage().qualify("/data/a")).isEqualTo("/data/a");

    Configuration conf = mounted();
    conf.set("fs.defaultFS", "viewfs://test");
    Storage onCluster = HadoopStorage.of(conf, (String) null);

    assertThat(onCluster.qualify("/data/a")).isEqualTo(root() + "a");
    assertThat(onCluster.qualify("file:///data/a")).isEqualTo("/data/a");
  }

  @Test
  void anUnknownSchemeIsNamed() {
    assertThatThrownBy(() -> storage().qualify("nosuch://host/a"))
        .hasMessage("No Hadoop file system on the classpath serves nosuch://host/a.");
  }

  @Test
  void aNamedDataSourceDoesNotBorrowTheClustersOtherStores() {
    Storage named =
        HadoopStorage.of(
            mounted(), new S3Access(null, null, null, S3Credentials.Ambient.ANONYMOUS));

    assertThatThrownBy(() -> named.qualify(root())).hasMessageContaining("data source");
  }

  @Test
  void identityFollowsCredentialsAndNotSqlSettings() {
    Configuration otherSession = mounted();
    otherSession.set("spark.sql.shuffle.partitions", "7");

    assertThat(HadoopStorage.of(otherSession, (String) null)).isEqualTo(storage());
    assertThat(withSecret("one")).isEqualTo(withSecret("one")).isNotEqualTo(withSecret("two"));
  }

  @ParameterizedTest
  @CsvSource({
    "x, false",
    "run.date, false",
    "hive.exec.dynamic.partition.mode, false",
    "fs.s3a.access.key, true",
    "dfs.nameservices, true",
    "lake.region, true",
    "vault.api_token, true",
    "referred, true"
  })
  void onlySettingsOfStorageChangeTheIdentity(String key, boolean changesIt) {
    Configuration conf = mounted();
    conf.set("fs.lake.impl", "com.example.Lake");
    conf.set("fs.lake.user", "${referred}");
    Storage before = HadoopStorage.of(conf, (String) null);

    conf.set(key, "1");

    assertThat(HadoopStorage.of(conf, (String) null).equals(before)).isEqualTo(!changesIt);
  }

  @Test
  void aClientIsSharedAndClosedOnlyOnceIdleAndLetGo() throws Exception {
    var clients = new Clients(Duration.ofMillis(200));
    var connection =
        new Connection(
            mounted(), new S3Access(null, null, null, S3Credentials.Ambient.CLUSTER), false);
    Client client = clients.acquire(connection, Location.parse(root()));

    Thread.sleep(300);
    assertThat(clients.acquire(connection, Location.parse(root()))).isNotSameAs(client);
    assertThat(client.acquire()).as("still open for its holder").isTrue();
    client.release();
    client.release();

    Instant deadline = Instant.now().plusSeconds(30);
    while (client.acquire() && Instant.now().isBefore(deadline)) {
      client.release();
      Thread.sleep(10);
    }
    assertThat(client.acquire()).isFalse();
  }

  private Storage withSecret(String secret) {
    return HadoopStorage.of(
        mounted(), new S3Access(null, null, null, new S3Credentials.Keys("id", secret, null)));
  }

  private Configuration mounted() {
    var conf = new Configuration();
    conf.set("fs.viewfs.mounttable.test.link./data", folder.toUri().toString());
    return conf;
  }
}
