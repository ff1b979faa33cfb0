package io.esqlfed.storage;

import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a file or folder. Unlike a URI it decodes nothing: each character is part of the name.
 *
 * @param scheme is in lower case, and is empty when the text has none
 * @param authority is the bucket or host, and is empty when the text has none
 */
public record Location(String scheme, String authority, String path) {
  private static final Pattern URI =
      Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):(?://([^/]*)|(?=/))(.*)", Pattern.DOTALL);

  /** These are Google, Azure, Databricks, Alibaba, Tencent, IBM, Huawei, Oracle and OpenStack. */
  private static final Set<String> OTHER_OBJECT_STORES =
      Set.of(
          "gs", "abfs", "abfss", "wasb", "wasbs", "dbfs", "oss", "cosn", "cos", "obs", "oci",
          "swift");

  /** S3 lists keys in this order: by code point, which is also the order of their UTF-8 bytes. */
  public static final Comparator<String> ORDER = Location::compareCodePoints;

  public static Location parse(String text) {
    Matcher uri = URI.matcher(text);
    if (!uri.matches()) {
      return new Location("", "", text);
    }
    String authority = Objects.requireNonNullElse(uri.group(2), "");
    return new Location(uri.group(1).toLowerCase(Locale.ROOT), authority, uri.group(3));
  }

  /** Returns whether a qualified path is on a local disk. Only a local path has no scheme. */
  public static boolean isLocal(String path) {
    return path.startsWith("/");
  }

  /** Returns the scheme and authority, which together name one file system. */
  public String root() {
    return scheme.isEmpty() ? "" : scheme + "://" + authority;
  }

  /** Returns the folders above a qualified path, nearest first, each ending in a slash. */
  public static List<String> foldersAbove(String path) {
    int root = parse(path).root().length();
    List<String> folders = new ArrayList<>();
    for (int slash = path.lastIndexOf('/', path.length() - 2);
        slash >= root;
        slash = path.lastIndexOf('/', slash - 1)) {
      folders.add(path.substring(0, slash + 1));
    }
    return folders;
  }

  public boolean isS3() {
    return scheme.equals("s3") || scheme.equals("s3a") || scheme.equals("s3n");
  }

  /** Returns whether each listing and each status call is a slow and billed request. */
  public boolean isObjectStore() {
    return isS3() || OTHER_OBJECT_STORES.contains(scheme);
  }

  @Override
  public String toString() {
    return root() + path;
  }

  private static int compareCodePoints(String left, String right) {
    if (hasNoSurrogatePair(left) && hasNoSurrogatePair(right)) {
      return left.compareTo(right);
    }
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return left.length() - right.length();
  }

  /** This takes constant time for Latin-1 text. */
  private static boolean hasNoSurrogatePair(String text) {
    return text.codePointCount(0, text.length()) == text.length();
  }
}
