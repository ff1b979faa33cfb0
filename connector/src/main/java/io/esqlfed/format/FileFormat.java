package io.esqlfed.format;

import io.esqlfed.dataset.Format;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.util.List;

/** One kind of file. An instance is made from a dataset's settings and is safe across threads. */
public interface FileFormat {
  /** Which format this is. */
  Format format();

  /** Finds a file's columns and their types, from its footer or from a sample of its rows. */
  FileSchema inspect(FileBytes file, Sample sample) throws IOException;

  /** Makes a source for one task, which reads its splits one after another and reuses buffers. */
  RecordSource newSource(ReadRequest request, ReadObserver observer);

  /** What reading this split would fetch first, so that it can be fetched ahead. */
  List<ByteRange> firstReads(long fileLength, ByteRange split);
}
