package io.esqlfed.metadata;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.io.Serializable;

/** Finds one fact that planning needs about each file. */
public interface FileProbe<T extends Serializable> extends Serializable {
  /** Probes any number of files, and is thread-safe. */
  interface Prober<T> {
    T probe(FileBytes file) throws IOException;
  }

  Prober<T> prober(DatasetContext context);

  /** Estimates how many bytes the probe parses in a file of that length. */
  long bytesParsed(long fileLength);

  /** Estimates the bytes of heap that a result holds. */
  long weigh(T result);
}
