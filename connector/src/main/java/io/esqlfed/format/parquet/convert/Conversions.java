package io.esqlfed.format.parquet.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.format.parquet.convert.Conversion.Risk;
import io.esqlfed.format.parquet.footer.LeafType;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.Writer;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.RepeatedVector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** Builds the conversion from a field's raw values to those of a column whose type it fits. */
public final class Conversions {
  private final Column column;
  private final Writer writer;
  private final NameMatching names;

  public Conversions(Column column, Writer writer, NameMatching names) {
    this.column = column;
    this.writer = writer;
    this.names = names;
  }

  /** Returns the field without the struct fields that the type leaves out. */
  public ParquetField narrow(ParquetField field, DataType type) {
    if (field instanceof ParquetField.Struct && type instanceof StructType struct) {
      int[] positions = positionsOf(field, struct);
      List<ParquetField> kept = new ArrayList<>();
      for (int i = 0; i < positions.length; i++) {
        if (positions[i] != NameMatching.UNMATCHED) {
          kept.add(narrow(field.children().get(i), struct.fields()[positions[i]].dataType()));
        }
      }
      // One leaf is needed in any case, to show which structs are null.
      return new ParquetField.Struct(
          field.name(),
          field.definedAt(),
          kept.isEmpty() ? List.of(cheapestOf(field.children())) : kept);
    } else if (isSameRepetition(field, type)) {
      List<DataType> parts = partsOf(type);
      return new ParquetField.Repeated(
          field.name(),
          field.definedAt(),
          IntStream.range(0, parts.size())
              .mapToObj(i -> narrow(field.children().get(i), parts.get(i)))
              .toList());
    }
    return field;
  }

  /** Returns the field that is likely cheapest to read, with only one leaf if it is a struct. */
  private ParquetField cheapestOf(List<ParquetField> fields) {
    ParquetField cheapest =
        Collections.min(
            fields,
            Comparator.comparingInt(
                field ->
                    field instanceof ParquetField.Repeated
                        ? Integer.MAX_VALUE
                        : field.type().defaultSize()));
    return narrow(cheapest, Column.PARENT_TYPE);
  }

  /** Returns whether the field's raw values need no conversion to the type. */
  public boolean isDirect(ParquetField field, DataType type) {
    if (field instanceof ParquetField.Leaf) {
      return between(field, type).isIdentity();
    }
    List<DataType> parts = partsOf(type);
    boolean sameShape =
        (field instanceof ParquetField.Struct && type instanceof StructType struct)
            ? Arrays.equals(positionsOf(field, struct), IntStream.range(0, parts.size()).toArray())
            : isSameRepetition(field, type);
    return sameShape
        && IntStream.range(0, parts.size())
            .allMatch(i -> isDirect(field.children().get(i), parts.get(i)));
  }

  public Conversion between(ParquetField field, DataType type) {
    if (field.type() instanceof NullType) {
      return Conversion.safe(
          (in, from, out, to) -> {
            out.setNull(to);
            return true;
          });
    } else if (type instanceof StringType && column.constraint() != Column.Constraint.IP) {
      return toText(field);
    } else if (isSameRepetition(field, type)) {
      return entryByEntry(field, partsOf(type));
    } else if (type instanceof ArrayType array) {
      return asOnlyElement(between(field, array.elementType()));
    } else if (type instanceof StructType struct) {
      return fieldByField(field, struct);
    } else if (field instanceof ParquetField.Variant) {
      return toText(field).then(field.type(), Casts.of(field.type(), type, column));
    }
    LeafType leaf = ((ParquetField.Leaf) field).stored();
    if (leaf.hasNanos() && type instanceof LongType) {
      return Decodings.toNanos(leaf, writer);
    } else if (leaf.meaning() == LeafType.Meaning.TIME && type instanceof LongType) {
      return TimesOfDay.toMicros(leaf);
    } else if (TypeKind.of(leaf.type()) == TypeKind.INTERVAL && type instanceof LongType) {
      // Spark's own reader gives the stored number under this declaration.
      return Conversion.IDENTITY;
    } else if (TypeKind.of(leaf.type()) == TypeKind.INTERVAL) {
      // Whatever their units, year-month intervals hold months and day-time ones microseconds.
      return Decodings.of(leaf, writer, column.isDeclared());
    }
    boolean truncateNanos = column.isDeclared() && type instanceof TimestampType;
    return Decodings.of(leaf, writer, truncateNanos)
        .then(leaf.type(), Casts.of(leaf.type(), type, column));
  }

  private Conversion toText(ParquetField field) {
    if (field instanceof ParquetField.Leaf leaf && field.type() instanceof StringType) {
      return Decodings.of(leaf.stored(), writer, false);
    } else if (field.type() instanceof BinaryType) {
      CharsetDecoder utf8 = UTF_8.newDecoder();
      return new Conversion(
          (in, from, out, to) ->
              isValid(utf8, (BytesVector) in, from) && Conversion.IDENTITY.apply(in, from, out, to),
          Risk.ANY,
          true,
          "text in UTF-8; declare the column as binary to read other bytes");
    }
    var text = new ValueText(field, writer);
    return ofParts(
        text.checks(),
        (in, from, out, to) ->
            text.isValid(in, from) && Conversion.set(out, to, text.of(in, from).getBytes(UTF_8)));
  }

  private static boolean isValid(CharsetDecoder decoder, BytesVector bytes, int row) {
    var in = ByteBuffer.wrap(bytes.array(row), bytes.start(row), bytes.length(row));
    return !decoder.reset().decode(in, CharBuffer.allocate(bytes.length(row)), true).isError();
  }

  private Conversion entryByEntry(ParquetField field, List<DataType> types) {
    List<Conversion> parts =
        IntStream.range(0, types.size())
            .mapToObj(i -> between(field.children().get(i), types.get(i)))
            .toList();
    return ofParts(
        parts,
        (in, from, out, to) -> {
          var source = (RepeatedVector) in;
          var target = (RepeatedVector) out;
          target.begin(to);
          for (int i = 0; i < source.length(from); i++) {
            int entry = target.add(to);
            for (int part = 0; part < parts.size(); part++) {
              if (!parts
                  .get(part)
                  .apply(in.getChild(part), source.start(from) + i, out.getChild(part), entry)) {
                return false;
              }
            }
          }
          return true;
        });
  }

  private static Conversion asOnlyElement(Conversion element) {
    return ofParts(
        List.of(element),
        (in, from, out, to) -> {
          var target = (RepeatedVector) out;
          target.begin(to);
          return element.apply(in, from, target.getChild(0), target.add(to));
        });
  }

  private Conversion fieldByField(ParquetField field, StructType type) {
    int[] positions = positionsOf(field, type);
    int[] sources = new int[type.fields().length];
    Arrays.fill(sources, NameMatching.UNMATCHED);
    Conversion[] parts = new Conversion[sources.length];
    Arrays.fill(parts, Conversion.IDENTITY);
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] != NameMatching.UNMATCHED) {
        sources[positions[i]] = i;
        parts[positions[i]] =
            between(field.children().get(i), type.fields()[positions[i]].dataType());
      }
    }
    return ofParts(
        List.of(parts),
        (in, from, out, to) -> {
          for (int i = 0; i < sources.length; i++) {
            if (sources[i] == NameMatching.UNMATCHED) {
              out.getChild(i).setNull(to);
            } else if (!parts[i].apply(in.getChild(sources[i]), from, out.getChild(i), to)) {
              return false;
            }
          }
          return true;
        });
  }

  private static Conversion ofParts(List<Conversion> parts, Conversion.Converter converter) {
    boolean isSafe = parts.stream().allMatch(part -> part.risk() == Risk.NONE);
    return new Conversion(
        converter, isSafe ? Risk.NONE : Risk.ANY, false, Conversion.expectedOf(parts));
  }

  /** Returns the position in the type of each of the struct's fields, or {@code UNMATCHED}. */
  private int[] positionsOf(ParquetField struct, StructType type) {
    return names.bind(struct.childNames(), List.of(type.fieldNames()));
  }

  private static boolean isSameRepetition(ParquetField field, DataType type) {
    return field instanceof ParquetField.Repeated repeated
        && (repeated.isMap() ? type instanceof MapType : type instanceof ArrayType);
  }

  private static List<DataType> partsOf(DataType type) {
    if (type instanceof ArrayType array) {
      return List.of(array.elementType());
    } else if (type instanceof MapType map) {
      return List.of(map.keyType(), map.valueType());
    } else if (type instanceof StructType struct) {
      return Arrays.stream(struct.fields()).map(StructField::dataType).toList();
    }
    return List.of();
  }
}
