package io.esqlfed.format.parquet.encoding;

import io.esqlfed.format.parquet.footer.LeafType;
import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.DictionaryId;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.Gather;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import java.io.IOException;
import org.apache.parquet.format.Type;

/** Holds the distinct values of a chunk. One instance serves all the chunks of a leaf. */
public final class Dictionary {
  private final LeafType type;
  private final Vector values;
  private byte[] page = new byte[0];
  private DictionaryId id = new DictionaryId(0);

  public Dictionary(LeafType type) {
    this.type = type;
    values = Vector.of(type.rawType());
  }

  /** Decodes a dictionary page, whose buffer must stay as it is while the chunk is read. */
  public void load(Slice data, int count, Target target) throws IOException {
    int leastBits =
        type.physical() == Type.BOOLEAN ? 1 : Byte.SIZE * (type.width() == 0 ? Integer.BYTES : 1);
    if (count < 0 || (long) count * leastBits > (long) data.length() * Byte.SIZE) {
      throw Cursor.cutShort();
    }
    page = data.array();
    id = new DictionaryId(count);
    values.reset();
    values.reserve(count);
    target.begin(values);
    target.pageStays(true);
    ValueDecoder decoder = ValueDecoders.plain(type, data);
    for (int first = 0; first < count; first += Target.RUN) {
      int run = Math.min(Target.RUN, count - first);
      target.setConsecutiveRows(first, run);
      decoder.read(run, target);
    }
  }

  public void clear() {
    id = new DictionaryId(0);
  }

  public int size() {
    return id.size();
  }

  /** Returns the entries as they are stored. */
  public Vector values() {
    return values;
  }

  /** Returns a decoder for a page of indexes into this dictionary. */
  ValueDecoder decoder(Slice data) throws IOException {
    var cursor = new Cursor();
    cursor.reset(data);
    int width = cursor.nextByte();
    var indexes = new HybridDecoder();
    indexes.reset(cursor.rest(), width);
    return new ValueDecoder() {
      @Override
      public void read(int count, Target target) throws IOException {
        indexes.read(target.scratch(), count);
        gather(target.scratch(), count, target);
      }

      @Override
      public void skip(int count) throws IOException {
        indexes.skip(count);
      }
    };
  }

  private void gather(int[] indexes, int count, Target target) throws IOException {
    // The arrays are reused, so past the size they hold entries of an earlier chunk.
    int outside = 0;
    int last = size() - 1;
    for (int i = 0; i < count; i++) {
      outside |= indexes[i] | (last - indexes[i]);
    }
    if (outside < 0) {
      throw new IOException("a page refers to an entry that its dictionary lacks");
    } else if (values instanceof LongVector longs) {
      Gather.longs(longs.values(), indexes, count, target.longs(), target.rows());
    } else if (values instanceof DoubleVector doubles) {
      Gather.doubles(doubles.values(), indexes, count, target.doubles(), target.rows());
    } else {
      gather((BytesVector) values, indexes, count, target);
    }
  }

  private void gather(BytesVector entries, int[] indexes, int count, Target target) {
    if (target.canView(page)) {
      target.bytes().viewEntries(entries, indexes, target.rows(), count);
      target.noteCodes(id);
      return;
    }
    for (int i = 0; i < count; i++) {
      target.put(i, false, page, entries.start(indexes[i]), entries.length(indexes[i]));
    }
  }
}
