package io.esqlfed.read;

import io.esqlfed.EsqlfedException;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.format.FileFormat;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Runs one reader over each of a task's splits in turn. */
public final class TaskReader implements Closeable {
  private final ScanSpec spec;
  private final SplitReader reader;
  private final FileFormat format;
  private List<Split> splits;
  private SplitCursor cursor;
  private boolean inSplit;

  public TaskReader(ScanSpec spec, List<Split> splits, ScanListener listener) {
    this.format = spec.fileFormat();
    this.splits = splits;
    this.spec = spec;
    this.reader = new SplitReader(format, spec, listener);
    this.cursor = newCursor();
  }

  public enum Progress {
    BATCH,
    NO_ROWS,
    LIMIT_REACHED,
    END_OF_INPUT
  }

  /** Reads a bounded amount, so that the caller can act on errors even if no row is produced. */
  public Progress step() throws IOException {
    if (reader.isAtLimit()) {
      return Progress.LIMIT_REACHED;
    }
    if (!inSplit && !cursor.next()) {
      Set<String> again = reader.endPass();
      splits = splits.stream().filter(split -> again.contains(split.file().path())).toList();
      cursor = newCursor();
      return splits.isEmpty() ? Progress.END_OF_INPUT : Progress.NO_ROWS;
    }
    Split split = cursor.split();
    try {
      if (!inSplit) {
        reader.open(cursor.bytes(), split, spec.partitions().constantsOf(split.file()));
        inSplit = true;
      }
      inSplit = reader.next();
    } catch (EsqlfedException error) {
      // Every split meets the damage in a file's head or footer, but only the first counts it.
      reader.skipRest(error, inSplit || split.range().start() == 0);
      inSplit = false;
    }
    return inSplit && reader.batch().numRows() > 0 ? Progress.BATCH : Progress.NO_ROWS;
  }

  /** Returns the split that the current batch came from. */
  public Split split() {
    return cursor.split();
  }

  public SplitReader reader() {
    return reader;
  }

  private SplitCursor newCursor() {
    boolean mayStopEarly =
        spec.limit() != Long.MAX_VALUE
            || splits.stream().anyMatch(split -> !split.keyRange().equals(ValueRange.UNKNOWN));
    Iterator<Split> wanted = splits.stream().filter(split -> !reader.skips(split)).iterator();
    return new SplitCursor(wanted, spec.context().storage(), format, mayStopEarly);
  }

  @Override
  public void close() throws IOException {
    SplitCursor open = cursor;
    try (open) {
      reader.close();
    }
  }
}
