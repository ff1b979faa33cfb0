package io.esqlfed.format.text;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.format.Counter;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.RescuedFields;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Decodes cells into vectors, which is what the text formats share after framing. */
public abstract class TextSource implements RecordSource {
  private static final int MIN_BUFFER = 512 << 10;
  private static final int MAX_BUFFER = 4 << 20;

  /** This holds a couple of hundred rows, so that wide tables are still read in batches. */
  private static final int BUFFER_PER_COLUMN = 2 << 10;

  protected final ReadRequest request;
  protected final ReadObserver observer;
  protected final TextBuffer buffer;
  protected final CellBatch batch;

  /**
   * This holds each column's slot base, or {@link CellBatch#DISCARD} if it is never read. One with
   * several names always has a slot, to show which of them hold values.
   */
  protected final int[] bases;

  private final @Nullable CellDecoder[] decoders;

  /** The thread that decompresses may add to this, while only the task's may tell the observer. */
  private final AtomicLong bytesRead = new AtomicLong();

  protected TextSource(
      DatasetContext context, ReadRequest request, ReadObserver observer, int bufferSize) {
    this.request = request;
    this.observer = observer;
    int count = request.columns().size();
    buffer =
        new TextBuffer(
            bufferSize, context.limits(), bytesRead::addAndGet, context.definition().skipsDamage());
    buffer.allowPipelining();
    batch = new CellBatch(request.checksAll() ? count : request.needed().size());
    bases = new int[count];
    Arrays.setAll(
        bases,
        column ->
            request.checksAll()
                    || request.needed().contains(column)
                    || !request.columns().get(column).otherSources().isEmpty()
                ? batch.addSlot()
                : CellBatch.DISCARD);
    decoders = new CellDecoder[count];
  }

  static int bufferSize(int columns) {
    return Math.max(MIN_BUFFER, Math.min(MAX_BUFFER, columns * BUFFER_PER_COLUMN));
  }

  /** Creates the decoder for a column of the open file. */
  protected abstract CellDecoder newDecoder(int column, CellDecoder.BadValueListener badValues);

  /** Discards the decoders, because the open file has other value formats than the last. */
  protected final void resetDecoders() {
    Arrays.fill(decoders, null);
  }

  protected final void reportMissingColumn(int column) {
    if (request.needed().contains(column)) {
      observer.missingColumn(column);
    }
  }

  /** Frames a batch, as {@link #next} does. */
  protected abstract int frame(int maxRows) throws IOException;

  @Override
  public final int next(int maxRows) throws IOException {
    try {
      return frame(maxRows);
    } finally {
      observer.count(Counter.BYTES_READ, bytesRead.getAndSet(0));
    }
  }

  @Override
  public final long nextSplitStart() {
    return buffer.isSplittable() ? buffer.offset(buffer.position()) : Long.MAX_VALUE;
  }

  @Override
  public final int capacity() {
    return batch.capacity();
  }

  @Override
  public void read(int column, Selection rows, Vector out) {
    CellDecoder decoder = decoders[column];
    if (decoder == null) {
      decoder =
          newDecoder(
              column, (row, value, expected) -> observer.badValue(row, column, value, expected));
      decoders[column] = decoder;
    }
    decoder.decodeColumn(buffer.bytes(), batch.cells(), bases[column], rows, out);
  }

  /** Rescues a field of a format in which every value is text. */
  protected final void rescueText(String name, long cell, RescuedFields out) {
    if (!Cell.isNull(cell)) {
      out.putString(ColumnPath.of(name), buffer.text(Cell.start(cell), Cell.end(cell)));
    }
  }

  @Override
  public final RecordPosition recordPosition(int row) {
    return batch.recordPosition(buffer, row);
  }

  @Override
  public final EsqlfedException causeOf(EsqlfedException error) {
    return buffer.causeOf(error);
  }

  @Override
  public final void close() throws IOException {
    buffer.close();
  }
}
