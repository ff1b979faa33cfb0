package io.esqlfed.compression;

import io.esqlfed.EsqlfedException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Reads the only file of a zip archive, and fails at its end if another follows. */
public final class ZippedFile extends CheckedInputStream {
  private final ZipArchiveInputStream zip;
  private final String path;
  private final ZipArchiveEntry file;

  private ZippedFile(ZipArchiveInputStream zip, String path) throws IOException {
    super(zip, new CRC32());
    this.zip = zip;
    this.path = path;
    file = nextFile().orElseThrow(() -> new IOException("the zip archive holds no file"));
  }

  public static ZippedFile open(InputStream in, String path) throws IOException {
    // A complete archive says where it ends, but the library takes any early end for that.
    var complete =
        new ProxyInputStream(new BufferedInputStream(in, 64 << 10)) {
          @Override
          protected void afterRead(int count) throws IOException {
            if (count < 0) {
              throw new IOException("the zip archive ends too soon");
            }
          }
        };
    var zip =
        new ZipArchiveInputStream(
            complete, "UTF-8", true, /* allowStoredEntriesWithDataDescriptor= */ true);
    var zipped = new ZippedFile(zip, path);
    if (!zip.canReadEntryData(zipped.file)) {
      throw new EsqlfedException(
          path
              + " is a zip archive that is encrypted, or uses a method other than deflate and bzip2. Unpack it.");
    }
    return zipped;
  }

  public String name() {
    return file.getName();
  }

  @Override
  public int read() throws IOException {
    return checked(super.read());
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return checked(super.read(into, offset, length));
  }

  private int checked(int result) throws IOException {
    if (result >= 0) {
      return result;
    }
    Optional<ZipArchiveEntry> other = nextFile();
    if (other.isPresent()) {
      throw new EsqlfedException(
          "%s is a zip archive of several files, as an Excel workbook also is: it holds %s and %s. Only a zip of one file is read, so unpack it."
              .formatted(path, name(), other.get().getName()));
    } else if (file.getCrc() != getChecksum().getValue()) {
      throw new IOException("the checksum of " + name() + " is wrong");
    }
    return result;
  }

  /** Skips folders, and the files that macOS adds to every archive. */
  private Optional<ZipArchiveEntry> nextFile() throws IOException {
    for (ArchiveEntry entry; (entry = zip.getNextEntry()) != null; ) {
      String found = entry.getName();
      if (!entry.isDirectory() && !found.startsWith("__MACOSX/") && !found.endsWith(".DS_Store")) {
        return Optional.of((ZipArchiveEntry) entry);
      }
    }
    return Optional.empty();
  }
}
