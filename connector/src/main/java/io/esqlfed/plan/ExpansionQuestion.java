package io.esqlfed.plan;

import io.esqlfed.format.text.Encoding;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.storage.ByteRange;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How many bytes of text a stored byte of a file holds. The schema's sample cannot tell: there is
 * none under a declared schema, and it may end inside the decompressor's first buffer.
 */
record ExpansionQuestion() implements FileQuestion<Double> {
  /** Eight of zstd's input buffers, so that what is buffered and not yet used hardly counts. */
  private static final long STORED_BYTES = 1L << 20;

  /** Far more than anyone broadcasts. */
  private static final long TEXT_BYTES = 1L << 30;

  @Override
  public Answerer<Double> answerer(DatasetContext context) {
    return file -> {
      var stored = new AtomicLong();
      try (var text = new TextBuffer(TextBuffer.HEAD, context.limits(), stored::addAndGet)) {
        text.open(file, new ByteRange(0, bytesParsed(file.length())), Encoding.UTF8);
        if (text.canBeCut()) {
          return 1.0;
        }
        do {
          text.advanceTo(text.limit());
        } while (stored.get() <= STORED_BYTES
            && text.offset(text.limit()) < TEXT_BYTES
            && text.fill());
        return (double) text.offset(text.limit()) / (double) stored.get();
      }
    };
  }

  @Override
  public long bytesParsed(long fileLength) {
    return Math.min(fileLength, STORED_BYTES);
  }

  @Override
  public long weigh(Double expansion) {
    return Double.BYTES;
  }
}
