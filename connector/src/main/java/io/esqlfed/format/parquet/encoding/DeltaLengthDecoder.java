package io.esqlfed.format.parquet.encoding;

import io.esqlfed.format.parquet.footer.Slice;
import java.io.IOException;

/** Decodes DELTA_LENGTH_BYTE_ARRAY, which has all the lengths and then all the bytes. */
final class DeltaLengthDecoder implements ValueDecoder {
  private final DeltaIntegers lengths;
  private final Cursor cursor = new Cursor();

  DeltaLengthDecoder(Slice data) throws IOException {
    lengths = new DeltaIntegers(data, true);
    cursor.reset(DeltaIntegers.after(data));
  }

  @Override
  public void read(int count, Target target) throws IOException {
    byte[] bytes = cursor.bytes();
    boolean asViews = target.canViewPage(bytes);
    for (int i = 0; i < count; i++) {
      int length = (int) lengths.next();
      target.put(i, asViews, bytes, cursor.take(length), length);
    }
  }

  @Override
  public void skip(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      cursor.take(lengths.next());
    }
  }
}
