package io.esqlfed.format.parquet;

import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RescuedFields;
import io.esqlfed.format.parquet.convert.ValueText;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.Writer;
import io.esqlfed.format.parquet.page.FieldReader;
import io.esqlfed.format.parquet.page.Workspace;
import io.esqlfed.format.vector.RepeatedVector;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.NameMatching;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Reads a whole field for {@code rescued_column}, because no column shows it, or not all of it. */
final class RescuedField {
  private interface RowTest {
    boolean holds(Vector raw, int row);
  }

  private final NamedField named;
  private final FieldReader reader;
  private final Vector raw;
  private final ValueText text;
  private final RowTest isLeftOut;

  private RescuedField(NamedField named, RowTest isLeftOut, Writer writer, Workspace workspace) {
    this.named = named;
    this.isLeftOut = isLeftOut;
    reader = new FieldReader(named.field(), workspace);
    raw = Vector.of(named.field().rawType());
    text = new ValueText(named.field(), writer);
  }

  static List<RescuedField> of(
      FileBinding binding, ReadRequest request, Writer writer, Workspace workspace) {
    List<RescuedField> fields = new ArrayList<>();
    for (NamedField unknown : binding.unknownColumns()) {
      fields.add(new RescuedField(unknown, RescuedField::isPresent, writer, workspace));
    }
    for (int column : binding.partlyReadColumns()) {
      NamedField named = binding.fieldOf(column);
      RowTest test =
          leftOutOf(request.columns().get(column).type(), named.field(), request.names());
      fields.add(new RescuedField(named, test, writer, workspace));
    }
    return fields;
  }

  FieldReader reader() {
    return reader;
  }

  NamedField named() {
    return named;
  }

  void read(long batchStart, Selection rows) throws IOException {
    raw.reset();
    raw.reserve(rows.size());
    reader.read(batchStart, rows, raw);
  }

  /** Adds the row's value if the table leaves any of it out, and returns whether it did. */
  boolean rescue(int row, RescuedFields out) {
    boolean rescues = isLeftOut.holds(raw, row);
    if (rescues) {
      out.putJson(named.path(), text.jsonOf(raw, row));
    }
    return rescues;
  }

  private static boolean isPresent(Vector raw, int row) {
    return !raw.isNullAt(row);
  }

  /** Returns a test for a value in any of the {@link NamedField#unmatchedFields}. */
  private static RowTest leftOutOf(DataType type, ParquetField field, NameMatching names) {
    List<ParquetField> children = field.children();
    DataType inner =
        type instanceof ArrayType array
            ? array.elementType()
            : type instanceof MapType map ? map.valueType() : null;
    if (inner != null && field instanceof ParquetField.Repeated) {
      int last = children.size() - 1;
      RowTest entry = leftOutOf(inner, children.get(last), names);
      return (raw, row) -> {
        var entries = (RepeatedVector) raw;
        return isPresent(raw, row)
            && IntStream.range(entries.start(row), entries.start(row) + entries.length(row))
                .anyMatch(i -> entry.holds(entries.getChild(last), i));
      };
    } else if (inner != null) {
      return leftOutOf(inner, field, names);
    } else if (type instanceof StructType struct && field instanceof ParquetField.Struct) {
      int[] positions = names.bind(field.childNames(), List.of(struct.fieldNames()));
      List<RowTest> tests = new ArrayList<>();
      for (int i = 0; i < positions.length; i++) {
        tests.add(
            positions[i] == NameMatching.UNMATCHED
                ? RescuedField::isPresent
                : leftOutOf(struct.fields()[positions[i]].dataType(), children.get(i), names));
      }
      return (raw, row) ->
          isPresent(raw, row)
              && IntStream.range(0, positions.length)
                  .anyMatch(i -> tests.get(i).holds(raw.getChild(i), row));
    }
    return (raw, row) -> false;
  }
}
