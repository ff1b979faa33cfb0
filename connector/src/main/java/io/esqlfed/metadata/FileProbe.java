package io.esqlfed.metadata;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.io.Serializable;

/** Something that planning wants to know of each file. */
public interface FileProbe<T extends Serializable> extends Serializable {
  /** Answers for one file after another. Safe across threads. */
  interface Prober<T> {
    T probe(FileBytes file) throws IOException;
  }

  Prober<T> prober(DatasetContext context);

  /** About how many bytes of a file of that length an answer has to parse. */
  long bytesParsed(long fileLength);

  /** Roughly the bytes of heap that an answer holds. */
  long weigh(T probe);
}
