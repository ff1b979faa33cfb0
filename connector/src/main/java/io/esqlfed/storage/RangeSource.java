package io.esqlfed.storage;

/** Fetches parts of one version of a remote file. It is thread-safe. */
public interface RangeSource {
  /** Fills the array from that offset with the range's bytes, at the cost of one request. */
  void fetch(ByteRange range, byte[] into, int offset);

  /** Fails if the bytes fetched so far may not all be of that version, and frees resources. */
  void close();
}
