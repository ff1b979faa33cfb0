package io.esqlfed.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Reads one file as it was listed. An instance is not thread-safe.
 *
 * <p>If the file vanished or changed after the listing, or a failure outlasts the retries, these
 * methods and their streams throw an {@link io.esqlfed.EsqlfedException} that names the file. An
 * {@link IOException} from a decoder that reads them therefore means damaged content.
 */
public interface FileBytes extends Closeable {
  /** Returns the file's location as users see it. */
  String path();

  long length();

  /** Returns whether each read costs a request, so that fewer and larger reads are better. */
  boolean isRemote();

  /**
   * Streams from {@code start} to the end of the file.
   *
   * @param expectedEnd is how far the caller expects to read. A remote store reads ahead only up to
   *     there. Past it, the store fetches on demand, in steps that start small and grow.
   */
  InputStream stream(long start, long expectedEnd) throws IOException;

  /** Reads whole ranges, in the order given. A remote store merges those that are close. */
  List<ByteBuffer> read(List<ByteRange> ranges) throws IOException;

  /** Announces the ranges that will be read next, so that a remote store can start on them. */
  void prefetch(List<ByteRange> ranges);
}
