package io.esqlfed.compression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.esqlfed.EsqlfedException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the only file of a zip archive, and fails at its end if another follows. */
public final class ZippedFile extends FilterInputStream {
  private final ZipInputStream zip;
  private final String path;
  private final String name;

  private ZippedFile(ZipInputStream zip, String path) throws IOException {
    super(zip);
    this.zip = zip;
    this.path = path;
    String first = nextFile();
    if (first == null) {
      throw new IOException("the zip archive holds no file");
    }
    name = first;
  }

  public static ZippedFile open(InputStream in, String path) throws IOException {
    // Every byte is a character in this charset, so no name in an old code page is refused.
    return new ZippedFile(
        new ZipInputStream(new BufferedInputStream(in, 64 << 10), ISO_8859_1), path);
  }

  public String name() {
    return name;
  }

  @Override
  public int read() throws IOException {
    return checked(zip.read());
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return checked(zip.read(into, offset, length));
  }

  private int checked(int result) throws IOException {
    String other = result < 0 ? nextFile() : null;
    if (other != null) {
      throw new EsqlfedException(
          "%s is a zip archive of several files, as an Excel workbook also is: it holds %s and %s. Only a zip of one file is read, so unpack it."
              .formatted(path, name, other));
    }
    return result;
  }

  /** Skips folders, and the files that macOS adds to every archive. */
  private @Nullable String nextFile() throws IOException {
    for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
      String found = entry.getName();
      if (!entry.isDirectory() && !found.startsWith("__MACOSX/") && !found.endsWith(".DS_Store")) {
        return found;
      }
    }
    return null;
  }
}
