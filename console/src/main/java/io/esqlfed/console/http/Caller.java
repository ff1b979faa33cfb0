package io.esqlfed.console.http;

import io.esqlfed.catalog.access.Grant;
import io.esqlfed.catalog.access.Permissions;
import io.esqlfed.catalog.access.Privilege;
import io.esqlfed.catalog.access.Subjects;
import io.esqlfed.catalog.source.DataSourceDefinition;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.console.http.Refusal.Status;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.discovery.Resource;
import io.esqlfed.setting.Setting;
import io.esqlfed.setting.UserText;
import io.esqlfed.storage.Location;
import java.util.List;

/**
 * Refuses what a call's key may not do. Each check comes before any that would show whether a name
 * exists.
 */
record Caller(Permissions permissions, Definitions store) {
  boolean may(Privilege privilege, Subjects subjects, String name) {
    return permissions.allows(privilege, subjects, name);
  }

  boolean has(Grant grant) {
    return permissions.grants().contains(grant);
  }

  boolean isRestricted() {
    return !permissions.equals(Permissions.ALL);
  }

  void require(Privilege privilege, Subjects subjects, String name) {
    if (!may(privilege, subjects, name)) {
      throw name.isEmpty()
          ? new Refusal(
              Status.FORBIDDEN,
              "Give the %s a name first, since this key may use only some names"
                  .formatted(subjects.noun),
              List.of("name"))
          : new Refusal(
              Status.FORBIDDEN,
              "This key lacks the privilege %s on the %s '%s'"
                  .formatted(privilege.word(subjects), subjects.noun, UserText.shown(name)));
    }
  }

  /** Requires all that defining or previewing the dataset would reach. */
  void requireReach(DatasetDefinition dataset) {
    String source = dataset.dataSource();
    require(Privilege.READ, Subjects.DATA_SOURCES, source);
    if (!has(Grant.CLUSTER_CREDENTIALS)
        && (source.equals(DatasetDefinition.DEFAULT_DATA_SOURCE)
            || store.dataSource(source).usesClusterCredentials())) {
      require(Grant.CLUSTER_CREDENTIALS, "data_source");
    }
    Resource.parse(dataset.resource())
        .patterns()
        .forEach(entry -> requireIfLocal(entry, "resource"));
    // These folders are reached with the cluster's credentials, whatever the data source.
    for (Setting<String> folder : List.of(Settings.SCHEMA_LOCATION, Settings.INDEX_LOCATION)) {
      if (dataset.isSet(folder)) {
        require(Grant.CLUSTER_CREDENTIALS, folder.key());
        requireIfLocal(dataset.find(folder).orElseThrow(), folder.key());
      }
    }
  }

  /** Requires all that defining the data source would reach. */
  void requireReach(DataSourceDefinition source) {
    if (source.usesClusterCredentials()) {
      require(Grant.CLUSTER_CREDENTIALS, "auth");
    } else if (source.sendsToken()) {
      require(Grant.TOKEN_FILE, "role_arn");
    }
  }

  /**
   * Hadoop has several schemes that lead to a local disk, so only those known to be remote pass.
   */
  private void requireIfLocal(String path, String field) {
    Location location = Location.parse(path);
    if (!location.isObjectStore() && !location.scheme().equals("hdfs")) {
      require(Grant.LOCAL_FILES, field);
    }
  }

  private void require(Grant grant, String field) {
    if (!has(grant)) {
      throw new Refusal(
          Status.FORBIDDEN,
          "This key lacks the grant %s, and so cannot use %s"
              .formatted(grant.word(), grant.description),
          List.of(field));
    }
  }
}
