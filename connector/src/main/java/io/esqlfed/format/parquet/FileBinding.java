package io.esqlfed.format.parquet;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.parquet.footer.Footer;
import io.esqlfed.format.parquet.footer.Writer;
import io.esqlfed.schema.NameMatching;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.SchemaElement;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Matches a file's fields to the columns. A task keeps one binding, along with its readers and
 * their buffers, for consecutive files that have the same schema.
 */
final class FileBinding {
  private final List<SchemaElement> schema;
  private final Writer writer;
  private final ReadRequest request;
  private final DatasetDefinition definition;
  private final @Nullable NamedField[] fields;
  private final @Nullable BoundColumn[] bound;
  private final List<NamedField> unknown = new ArrayList<>();

  FileBinding(Footer footer, ReadRequest request, ParquetFormat format) throws IOException {
    this.request = request;
    definition = format.definition();
    schema = footer.storedSchema();
    writer = footer.writer();
    List<NamedField> flat = format.columnsOf(footer, request.columns(), request.names());
    fields = new NamedField[request.columns().size()];
    bound = new BoundColumn[fields.length];
    int[] columns =
        request.names().bind(flat.stream().map(NamedField::name).toList(), request.sources());
    for (int i = 0; i < columns.length; i++) {
      if (columns[i] == NameMatching.UNMATCHED) {
        unknown.add(flat.get(i));
      } else {
        fields[columns[i]] = flat.get(i);
        if (definition.refusesUndeclaredFields()) {
          DataType type = request.columns().get(columns[i]).type();
          unknown.addAll(flat.get(i).unmatchedFields(type, request.names()));
        }
      }
    }
  }

  boolean isReusableFor(Footer footer) {
    return writer.equals(footer.writer())
        && schema.stream().noneMatch(FileBinding::hasUnknownAnnotation)
        && schema.equals(footer.storedSchema());
  }

  /** Thrift reads an annotation that it does not know as an empty union, whose equals() throws. */
  private static boolean hasUnknownAnnotation(SchemaElement element) {
    return element.isSetLogicalType() && element.getLogicalType().getSetField() == null;
  }

  boolean lacks(int column) {
    return fields[column] == null;
  }

  /** Returns the column as bound to the footer's file, or null if the file lacks it. */
  @Nullable BoundColumn column(int column, Footer footer) throws IOException {
    NamedField field = fields[column];
    if (field == null) {
      return null;
    }
    BoundColumn result = bound[column];
    if (result == null) {
      result =
          new BoundColumn(
              request.columns().get(column), field.field(), writer, request.names(), definition);
      bound[column] = result;
    }
    result.openFile(footer);
    return result;
  }

  /** Returns the fields that match no column, if the scan reports those. */
  List<NamedField> unknownFields() {
    return request.reportsUnknownFields() ? unknown : List.of();
  }
}
