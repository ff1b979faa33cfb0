package io.esqlfed.index;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.metadata.FileProbe;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Finds one fact in each segment, through the cache of files' metadata. A segment that cannot be
 * read gives its error, since a query can always read the files instead.
 */
interface SegmentProbe<T> extends FileProbe<SegmentProbe.SegmentFact<T>> {
  /** Exactly one of the two is null. */
  record SegmentFact<T>(@Nullable T value, @Nullable String error) implements Serializable {}

  T from(SegmentReader segment, DatasetContext context);

  /** Estimates the bytes of heap that a value and this probe hold. */
  long weighValue(T value);

  @Override
  default Prober<SegmentFact<T>> prober(DatasetContext context) {
    return file -> {
      try {
        return new SegmentFact<>(from(new SegmentReader(file, context.storage()), context), null);
      } catch (EsqlfedException e) {
        return new SegmentFact<>(
            null, e instanceof DamagedFileException damage ? damage.problem() : e.getMessage());
      }
    };
  }

  @Override
  default long bytesParsed(long fileLength) {
    return 0;
  }

  /** An error may be transient, so it weighs more than any cache holds. */
  @Override
  default long weigh(SegmentFact<T> fact) {
    return fact.value() == null ? Integer.MAX_VALUE : weighValue(fact.value());
  }
}
