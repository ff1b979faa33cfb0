package io.esqlfed.format.parquet.page;

import io.esqlfed.format.parquet.encoding.Target;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.vector.Vector;
import java.io.IOException;

/** A leaf that is a column by itself, with one level, and at most one value, for each row. */
final class FlatReader extends LeafReader {
  /** Writers aim at pages of one mebibyte, and overshoot. */
  private static final int USUAL_PAGE = 2 << 20;

  /** How many rows the open page has left. */
  private int left;

  private int batchEnd;

  FlatReader(ParquetField.Leaf leaf, Workspace workspace) {
    super(leaf, workspace);
  }

  @Override
  void forgetPage() {
    left = 0;
  }

  @Override
  void begin(Vector out, int end) {
    workspace.target.begin(out);
    batchEnd = end;
  }

  @Override
  void skipTo(long target) throws IOException {
    if (target - row >= left) {
      openPageOf(target);
    }
    int count = (int) (target - row);
    if (count > 0) {
      page.values().skip(skipLevels(count));
      row += count;
      left -= count;
    }
  }

  private void openPageOf(long target) throws IOException {
    ChunkPages pages = pages();
    long sought = pages.seek(target);
    row = sought >= 0 ? sought : row + left;
    left = page.countNext(pages);
    while (row + left <= target) {
      pages.pass();
      row += left;
      left = page.countNext(pages);
    }
    page.openNext(pages);
  }

  /** Returns how many of the rows have a value. */
  private int skipLevels(int count) throws IOException {
    int defined = leaf.definedAt();
    if (defined == 1) {
      return page.definitions.skipCountingOnes(count);
    } else if (defined == 0 || page.definitions.skipIfAll(defined, count)) {
      return count;
    }
    int[] levels = workspace.levels;
    int values = 0;
    for (int rest = count; rest > 0; rest -= Target.RUN) {
      int run = Math.min(rest, Target.RUN);
      page.definitions.read(levels, run);
      for (int i = 0; i < run; i++) {
        values += levels[i] == defined ? 1 : 0;
      }
    }
    return values;
  }

  /** Values within one page are views of it. A read that goes on into the next page copies them. */
  @Override
  long rowsThatFit(long wanted, long bytes) throws IOException {
    long longest = page.longestCopy();
    if (longest > 0) {
      return Math.min(left, bytes / longest);
    }
    boolean goesOn = left < wanted && page.size() <= USUAL_PAGE && nextPageIsUsual();
    return goesOn ? (long) left + page.countNext(pages()) : left;
  }

  private boolean nextPageIsUsual() throws IOException {
    return !pages().chunk().sharesPrefixes()
        && pages().peek().getUncompressed_page_size() <= USUAL_PAGE;
  }

  @Override
  void readRows(int from, int to) throws IOException {
    Target target = workspace.target;
    int at = from;
    while (at < to) {
      if (left == 0) {
        openPageOf(row);
      }
      target.pageStays(left >= batchEnd - at);
      int run = Math.min(Math.min(to - at, left), Target.RUN);
      int values = aim(target, at, run);
      if (values > 0) {
        page.values().read(values, target);
      }
      at += run;
      row += run;
      left -= run;
    }
  }

  /** Sets the nulls among the next rows, aims at the others, and returns how many those are. */
  private int aim(Target target, int first, int count) throws IOException {
    int defined = leaf.definedAt();
    if (defined == 0 || page.definitions.skipIfAll(defined, count)) {
      target.aimAt(first, count);
      return count;
    }
    int[] levels = workspace.levels;
    page.definitions.read(levels, count);
    // With no branch to mispredict: each row is written to both lists, and one list advances. The
    // list of nulls overwrites levels that have been read.
    int[] valueRows = target.rows();
    int[] nullRows = levels;
    int values = 0;
    for (int i = 0; i < count; i++) {
      int hasValue = (defined - 1 - levels[i]) >>> 31;
      valueRows[values] = first + i;
      nullRows[i - values] = first + i;
      values += hasValue;
    }
    Vector out = target.vector();
    for (int i = 0; i < count - values; i++) {
      out.setNull(nullRows[i]);
    }
    return values;
  }
}
