package io.esqlfed.storage.s3;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.Location;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** Applies the connector's S3A settings to one client's private copy of the configuration. */
public final class S3AConfiguration {
  private static final String PACKAGE = "org.apache.hadoop.fs.s3a.";
  private static final String DATABRICKS_PACKAGE = "shaded.databricks." + PACKAGE;
  private static final String PREFIX = "fs.s3a.";
  private static final Pattern GLOBAL_ENDPOINT =
      Pattern.compile("(https://)?s3\\.amazonaws\\.com/?");

  /**
   * These apply unless the cluster sets them. S3A's own defaults nest two long series of retries,
   * and take many minutes to report an endpoint that is down, and a day to report a lasting 503.
   * With these, a throttled request gives up within half a minute, and four task attempts within
   * two.
   */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "attempts.maximum", "3",
          "retry.limit", "6",
          "retry.interval", "25ms",
          "retry.throttle.limit", "5",
          "retry.throttle.interval", "50ms",
          "connection.maximum", "512",
          "bucket.probe", "0");

  private final Configuration conf;
  private final Location bucket;

  public S3AConfiguration(Configuration conf, Location bucket) {
    this.conf = conf;
    this.bucket = bucket;
  }

  /** Applies the defaults, except for the keys that the cluster set. */
  public void tune(Set<String> chosen) {
    DEFAULTS.forEach(
        (option, value) -> {
          if (!chosen.contains(PREFIX + option)) {
            conf.set(PREFIX + option, value);
          }
        });
    // The other streams read ahead by themselves, past the range that was asked for.
    set("input.stream.type", "classic");
    set("prefetch.enabled", "false");
  }

  public void useS3A() {
    conf.set("fs." + bucket.scheme() + ".impl", className("S3AFileSystem"));
  }

  public void useS3AUnlessServed() throws IOException {
    try {
      FileSystem.getFileSystemClass(bucket.scheme(), conf);
    } catch (UnsupportedFileSystemException unserved) {
      useS3A();
    }
  }

  public void setEndpoint(S3Access access) {
    if (access.endpoint() != null) {
      set("endpoint", access.endpoint());
    }
    if (access.pathStyle() != null) {
      set("path.style.access", access.pathStyle().toString());
    }
    String region = access.region();
    if (region == null) {
      return;
    }
    set("endpoint.region", region);
    set("cross.region.access.enabled", "false");
    // Spark 3.5 presets the global endpoint. With none, the SDK finds the region's own host.
    if (access.endpoint() == null && GLOBAL_ENDPOINT.matcher(get("endpoint", "")).matches()) {
      set("endpoint", "");
    }
  }

  /** Renewable credentials must already have been exchanged for keys. */
  public void setCredentials(S3Credentials credentials) {
    if (credentials instanceof S3Credentials.Keys keys) {
      setKeys(keys);
    } else if (credentials == S3Credentials.Ambient.ANONYMOUS) {
      useOnly("AnonymousAWSCredentialsProvider");
    } else if (credentials == S3Credentials.Ambient.MANAGED_IDENTITY) {
      useOnly("auth.IAMInstanceCredentialsProvider");
    }
  }

  private void setKeys(S3Credentials.Keys keys) {
    String token = keys.sessionToken();
    useOnly(token == null ? "SimpleAWSCredentialsProvider" : "TemporaryAWSCredentialsProvider");
    set("access.key", keys.accessKey());
    set("secret.key", keys.secretKey());
    set("session.token", token == null ? "" : token);
    // A key store would take precedence over these values.
    conf.unset("hadoop.security.credential.provider.path");
    set("security.credential.provider.path", "");
  }

  /** Returns whether S3A refuses to read any version of an object but the one it is given. */
  public boolean detectsChanges() {
    return List.of("server", "client").contains(get("change.detection.mode", "server"))
        && get("change.detection.source", "etag").equals("etag");
  }

  private void useOnly(String provider) {
    set("aws.credentials.provider", className(provider));
    set("delegation.token.binding", "");
  }

  /** Picks the stock or the shaded class, whichever loads. If both do, the cluster decides. */
  private String className(String name) {
    boolean prefersShaded = conf.getTrimmed(PREFIX + "impl", "").startsWith(DATABRICKS_PACKAGE);
    return Stream.of(prefersShaded ? DATABRICKS_PACKAGE : PACKAGE, PACKAGE, DATABRICKS_PACKAGE)
        .map(inPackage -> inPackage + name)
        .filter(this::loads)
        .findFirst()
        .orElse(PACKAGE + name);
  }

  private boolean loads(String className) {
    try {
      return conf.getClassByNameOrNull(className) != null;
    } catch (LinkageError withoutItsSdk) {
      return false;
    }
  }

  private String get(String option, String byDefault) {
    return conf.getTrimmed(bucketKey(option), conf.getTrimmed(PREFIX + option, byDefault));
  }

  /** Sets an option under each of the names that S3A looks for it by. */
  private void set(String option, String value) {
    if (value.contains("${")) {
      // Hadoop would replace it by an environment variable or another setting, and send that.
      throw new EsqlfedException("The S3 setting for " + option + " may not hold \"${\".");
    }
    conf.set(PREFIX + option, value);
    conf.set(bucketKey(option), value);
    conf.unset(bucketKey(PREFIX + option));
  }

  private String bucketKey(String option) {
    return PREFIX + "bucket." + bucket.authority() + "." + option;
  }
}
