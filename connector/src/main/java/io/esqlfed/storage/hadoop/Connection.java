package io.esqlfed.storage.hadoop;

import io.esqlfed.storage.Location;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.s3.RenewedKeys;
import io.esqlfed.storage.s3.S3AConfiguration;
import io.esqlfed.storage.s3.S3Access;
import io.esqlfed.storage.s3.S3Credentials;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/** Holds what is needed to create a file system client, on the driver or on an executor. */
final class Connection implements Serializable {
  private static final long serialVersionUID = 1L;

  /** This matches the keys that Hadoop and the common file systems read, and any secret. */
  private static final Pattern STORAGE_KEY =
      Pattern.compile(
          "^(fs|dfs|hadoop|io|ipc|ssl|s3|aws|google|azure|alluxio|ozone|juicefs)\\."
              + "|\\..*(secret|token|password|credential)",
          Pattern.CASE_INSENSITIVE);

  private final TreeMap<String, String> settings = new TreeMap<>();
  private final S3Access access;
  private final boolean isNamed;
  private final String identity;

  /**
   * Keeps only the few dozen settings that differ from Hadoop's thousand defaults, which every JVM
   * has. It also drops the session's SQL settings, which mean nothing to a store.
   */
  Connection(Configuration conf, S3Access access, boolean isNamed) {
    for (Map.Entry<String, String> entry : conf) {
      String key = entry.getKey();
      if (!isBuiltIn(conf.getPropertySources(key))
          && !key.startsWith("spark.sql.")
          && !key.startsWith("spark.esqlfed.")) {
        settings.put(key, entry.getValue());
      }
    }
    this.access = access;
    this.isNamed = isNamed;
    this.identity = digest(conf);
  }

  String identity() {
    return identity;
  }

  boolean isNamed() {
    return isNamed;
  }

  String defaultScheme() {
    return Location.parse(settings.getOrDefault(FileSystem.FS_DEFAULT_NAME_KEY, "file:///"))
        .scheme();
  }

  /** Returns the current credentials, which are never {@link S3Credentials.Renewable}. */
  S3Credentials credentials() throws IOException {
    return access.credentials() instanceof S3Credentials.Renewable renewable
        ? RenewedKeys.of(identity, renewable).current()
        : access.credentials();
  }

  /** Creates a new client, since one from Hadoop's cache may have another source's credentials. */
  Client open(Location location, S3Credentials credentials) throws IOException {
    var conf = new Configuration();
    settings.forEach(conf::set);
    URI root =
        location.scheme().isEmpty()
            ? FileSystem.getDefaultUri(conf)
            : Client.path(new Location(location.scheme(), location.authority(), "/")).toUri();
    Location bucket = Location.parse(root.toString());
    if (!bucket.isS3()) {
      return new Client(FileSystem.newInstance(root, conf), false, List.of());
    }
    var s3a = new S3AConfiguration(conf, bucket);
    s3a.tune(settings.keySet());
    s3a.setEndpoint(access);
    if (isNamed) {
      s3a.useS3A();
    } else {
      s3a.useS3AUnlessServed();
    }
    s3a.setCredentials(credentials);
    return new Client(
        FileSystem.newInstance(root, conf), s3a.detectsChanges(), secrets(credentials));
  }

  private static List<String> secrets(S3Credentials credentials) {
    return credentials instanceof S3Credentials.Keys keys
        ? Stream.of(keys.accessKey(), keys.secretKey(), keys.sessionToken())
            .filter(Objects::nonNull)
            .toList()
        : List.of();
  }

  private static boolean isBuiltIn(String @Nullable [] sources) {
    return sources != null && sources.length == 1 && sources[0].endsWith("-default.xml");
  }

  /** A client receives every setting, but only these are part of its identity. */
  private boolean concernsStorage(String key) {
    return STORAGE_KEY.matcher(key).find()
        || settings.containsKey("fs." + StringUtils.substringBefore(key, ".") + ".impl");
  }

  private String digest(Configuration conf) {
    S3Credentials credentials = access.credentials();
    List<@Nullable Object> parts = new ArrayList<>();
    parts.addAll(Arrays.asList(isNamed, access.endpoint(), access.pathStyle(), access.region()));
    parts.add(Requests.currentUser().getUserName());
    parts.add(
        credentials instanceof S3Credentials.Renewable renewable
            ? renewable.identity()
            : credentials);
    parts.addAll(secrets(credentials));
    // The values are expanded, since one may refer to a variable of any name.
    settings.keySet().stream()
        .filter(this::concernsStorage)
        .forEach(key -> parts.addAll(Arrays.asList(key, conf.get(key))));
    return DigestUtils.sha256Hex(
        parts.stream().map(String::valueOf).collect(Collectors.joining("\0")));
  }
}
