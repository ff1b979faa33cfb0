package io.esqlfed.format.parquet.encoding;

import io.esqlfed.format.parquet.footer.Chunk;
import io.esqlfed.format.parquet.footer.LeafType;
import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.format.parquet.footer.UnsupportedFeature;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Makes the decoder for each page of one leaf. */
public final class ValueDecoders {
  private final LeafType type;
  private final Dictionary dictionary;
  private byte[] joined = new byte[0];

  public ValueDecoders(LeafType type, Dictionary dictionary) {
    this.type = type;
    this.dictionary = dictionary;
  }

  /** The data's array must end with {@link LittleEndian#PADDING}. */
  public ValueDecoder of(Encoding encoding, Slice data) throws IOException {
    Type physical = type.physical();
    boolean isInteger = physical == Type.INT32 || physical == Type.INT64;
    boolean isBytes = physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
    // A page of nulls may lack even its encoding's header. Reading a value from it fails.
    if (encoding == Encoding.PLAIN || data.length() == 0) {
      return plain(type, data);
    } else if (Chunk.usesDictionary(encoding)) {
      return dictionary.decoder(data);
    } else if (encoding == Encoding.RLE && physical == Type.BOOLEAN) {
      return new BooleanDecoder(data, true);
    } else if (encoding == Encoding.DELTA_BINARY_PACKED && isInteger) {
      return new DeltaIntegers(data, physical == Type.INT32);
    } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && physical == Type.BYTE_ARRAY) {
      return new DeltaLengthDecoder(data);
    } else if (encoding == Encoding.DELTA_BYTE_ARRAY && isBytes) {
      return new DeltaPrefixDecoder(data, type.width());
    } else if (encoding == Encoding.BYTE_STREAM_SPLIT
        && type.width() > 0
        && physical != Type.BOOLEAN) {
      return plain(type, joinStreams(data));
    }
    throw new UnsupportedFeature("it stores " + physical + " in the encoding " + encoding);
  }

  static ValueDecoder plain(LeafType type, Slice data) throws IOException {
    return type.physical() == Type.BOOLEAN
        ? new BooleanDecoder(data, false)
        : new PlainDecoder(type, data);
  }

  /** BYTE_STREAM_SPLIT holds the first byte of every value, then the second, and so on. */
  private Slice joinStreams(Slice data) throws IOException {
    int width = type.width();
    if (data.length() % width != 0) {
      throw Cursor.cutShort();
    } else if (joined.length < data.length()) {
      joined = new byte[data.array().length];
    }
    byte[] streams = data.array();
    int count = data.length() / width;
    for (int stream = 0; stream < width; stream++) {
      int start = data.start() + stream * count;
      for (int i = 0; i < count; i++) {
        joined[i * width + stream] = streams[start + i];
      }
    }
    return new Slice(joined, 0, data.length());
  }
}
