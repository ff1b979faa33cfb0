package io.esqlfed.format.infer;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.Limits;
import io.esqlfed.format.Advice;
import io.esqlfed.format.Counter;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.MalformedAction;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.Sample;
import io.esqlfed.format.text.Encoding;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one file's share of the sample in batches, and counts or refuses malformed records. */
public final class Sampling implements ReadObserver, Closeable {
  /** Frames the next rows into a batch, as {@link RecordSource#next} does. */
  public interface Framer {
    int next(int maxRows) throws IOException;
  }

  /** This guess at a record's length sizes the first request for a remote file. */
  private static final int LIKELY_RECORD_BYTES = 256;

  private static final int BUFFER = 128 << 10;

  /** Sampling stops once bad records outnumber rows by this, so as not to read a whole bad file. */
  private static final int MAX_EXCESS_MALFORMED = 100_000;

  private final FileBytes file;
  private final Sample sample;
  private final Limits limits;
  private final TextBuffer buffer;
  private long rows;
  private long malformed;
  private long fileBytes;
  private boolean reachedEnd;
  private MalformedAction onMalformed = MalformedAction.DROP;
  private List<Warning> damage = List.of();

  public Sampling(FileBytes file, Sample sample, Limits limits) {
    this.file = file;
    this.sample = sample;
    this.limits = limits;
    this.buffer = new TextBuffer(BUFFER, limits, bytes -> fileBytes += bytes, sample.skipsDamage());
  }

  public FileBytes file() {
    return file;
  }

  public Sample sample() {
    return sample;
  }

  public Limits limits() {
    return limits;
  }

  /** Makes the fields of malformed records count too, because the scan will read them. */
  public void keepMalformedFields() {
    onMalformed = MalformedAction.KEEP_FIELDS;
  }

  /** Returns the buffer, at the start of the file. */
  public TextBuffer open(Encoding encoding) throws IOException {
    long likely =
        Math.max(sample.bytes(), Math.min(sample.rows(), file.length()) * LIKELY_RECORD_BYTES);
    buffer.open(file, new ByteRange(0, Math.min(file.length(), likely)), encoding);
    return buffer;
  }

  /** Frames the share, and hands the size of each batch to {@code tally}. */
  public void run(Framer framer, int capacity, IntConsumer tally) throws IOException {
    while (!reachedEnd) {
      boolean lacksBytes = sample.bytes() > 0 && buffer.offset(buffer.position()) < sample.bytes();
      long wanted = lacksBytes ? capacity : Math.min(capacity, sample.rows() - rows);
      if (wanted <= 0 || malformed - rows > Math.max(sample.rows(), MAX_EXCESS_MALFORMED)) {
        return;
      }
      int framed = nextBatch(framer, (int) wanted);
      reachedEnd = framed == RecordSource.END;
      if (framed > 0) {
        tally.accept(framed);
        rows += framed;
      }
    }
  }

  private int nextBatch(Framer framer, int maxRows) throws IOException {
    try {
      return framer.next(maxRows);
    } catch (EsqlfedException e) {
      if (!(buffer.causeOf(e) instanceof DamagedFileException found && sample.skipsDamage())) {
        throw e;
      }
      damage = List.of(found.toWarning());
      return RecordSource.END;
    }
  }

  /** Returns a warning if damage ended the sample. */
  public List<Warning> warnings() {
    return damage;
  }

  /** Estimates the file's rows, assuming that the rest is like the sample. */
  public long estimatedRows() {
    return reachedEnd
        ? rows
        : Math.round(
            (double) rows
                * estimatedBytes()
                / (double) Math.max(1, buffer.offset(buffer.position())));
  }

  public FileSchema.Text text(@Nullable List<String> escapedHeader) {
    return new FileSchema.Text(
        Math.round(estimatedBytes()), reachedEnd, malformed > 0, escapedHeader);
  }

  /** Estimates the text's length, assuming that the rest compresses like the sample. */
  private double estimatedBytes() {
    double read = (double) buffer.offset(buffer.limit());
    if (buffer.hasEnded()) {
      return read;
    }
    return buffer.isSplittable()
        ? (double) file.length()
        : read * (double) file.length() / (double) fileBytes;
  }

  @Override
  public MalformedAction malformed(
      int row, RecordPosition position, String reason, Supplier<Advice> advice) {
    if (!sample.lenient()) {
      throw DataErrors.malformed(file.path(), position, reason, advice.get());
    }
    malformed++;
    return onMalformed;
  }

  @Override
  public void badValue(int row, int column, String value, String expected) {
    throw new IllegalStateException("sampling decodes no value");
  }

  @Override
  public void unknownField(RecordPosition position, String name) {
    throw new IllegalStateException("sampling takes every field");
  }

  @Override
  public void missingColumn(int column) {}

  /** Skipped rows are counted and reported by the scan, so sampling ignores them. */
  @Override
  public void warn(Warning warning) {}

  @Override
  public void count(Counter counter, long amount) {}

  @Override
  public void close() throws IOException {
    buffer.close();
  }
}
