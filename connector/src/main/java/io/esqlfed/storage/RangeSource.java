package io.esqlfed.storage;

/** Fetches parts of one version of a remote file. Safe across threads. */
public interface RangeSource {
  /** Fills the array from that offset with the range's bytes, at the cost of one request. */
  void fetch(ByteRange range, byte[] into, int offset);

  /** Ends the reading, and fails if the bytes fetched so far may not all be of that version. */
  void close();
}
