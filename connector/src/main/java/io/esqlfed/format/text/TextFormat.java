package io.esqlfed.format.text;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntUnaryOperator;

/** Holds what the text formats share. */
public abstract class TextFormat extends FileFormat {
  /** This is eight of zstd's input buffers, so what is buffered and not yet used hardly counts. */
  private static final long MEASURED_STORED_BYTES = 1L << 20;

  /** This is far more than anyone broadcasts. */
  private static final long MEASURED_TEXT_BYTES = 1L << 30;

  private IntUnaryOperator bufferSizes = TextSource::bufferSize;

  protected TextFormat(Format format, DatasetContext context) {
    super(format, context);
  }

  /** Gives every later source a buffer of that size, so that tests can refill it often. */
  public final void fixBufferSize(int bytes) {
    bufferSizes = columns -> bytes;
  }

  protected final int bufferSize(ReadRequest request) {
    return bufferSizes.applyAsInt(request.columns().size());
  }

  /** Returns the configured encoding, for a format whose scanner takes only UTF-8. */
  public final Encoding encoding() {
    return new Encoding(definition.get(Settings.ENCODING), null);
  }

  @Override
  public final List<ByteRange> firstReads(long fileLength, ByteRange split) {
    return List.of(TextBuffer.firstRead(fileLength, split));
  }

  /** Measures the ratio itself, because the schema's sample may be missing or too short. */
  @Override
  public final double expansion(FileBytes file) throws IOException {
    var stored = new AtomicLong();
    try (var text = new TextBuffer(TextBuffer.HEAD, context.limits(), stored::addAndGet)) {
      text.open(
          file, new ByteRange(0, Math.min(file.length(), MEASURED_STORED_BYTES)), Encoding.UTF8);
      if (text.isSplittable()) {
        return 1;
      }
      do {
        text.advanceTo(text.limit());
      } while (stored.get() <= MEASURED_STORED_BYTES
          && text.offset(text.limit()) < MEASURED_TEXT_BYTES
          && text.fill());
      return (double) text.offset(text.limit()) / (double) stored.get();
    }
  }
}
