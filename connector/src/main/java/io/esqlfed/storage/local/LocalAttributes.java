package io.esqlfed.storage.local;

import static java.util.Objects.requireNonNull;

import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Holds the result of one {@code stat} call on a local file. */
record LocalAttributes(Map<String, Object> values) {
  private static final boolean IS_UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  private static final String BASIC = "size,lastModifiedTime,isDirectory,isSymbolicLink,isOther";
  private static final String NAMES = IS_UNIX ? "unix:ino,ctime," + BASIC : BASIC;

  static LocalAttributes of(Path path, LinkOption... options) throws IOException {
    return new LocalAttributes(Files.readAttributes(path, NAMES, options));
  }

  boolean isDirectory() {
    return (Boolean) get("isDirectory");
  }

  boolean isSymbolicLink() {
    return (Boolean) get("isSymbolicLink");
  }

  boolean isPipeOrDevice() {
    return (Boolean) get("isOther");
  }

  /** The inode and ctime serve as the ETag, because {@code cp -p} keeps the modification time. */
  StoredFile toFile(String path) {
    String version = IS_UNIX ? get("ino") + ":" + nanos("ctime") : null;
    return new StoredFile(path, (Long) get("size"), nanos("lastModifiedTime"), version);
  }

  private long nanos(String name) {
    return ((FileTime) get(name)).to(TimeUnit.NANOSECONDS);
  }

  private Object get(String name) {
    return requireNonNull(values.get(name));
  }
}
