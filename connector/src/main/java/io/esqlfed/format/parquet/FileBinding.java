package io.esqlfed.format.parquet;

import static java.util.Objects.requireNonNull;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.parquet.footer.Footer;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.Writer;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnNames;
import io.esqlfed.schema.ColumnTree;
import io.esqlfed.schema.NameMatching;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.format.SchemaElement;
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
  private final List<NamedField> unknownInside = new ArrayList<>();
  private final List<Integer> partlyRead = new ArrayList<>();
  private final int[] parents;

  /** These parents are never null, since a column under them is filled from outside their group. */
  private final BitSet alwaysPresent = new BitSet();

  FileBinding(Footer footer, ReadRequest request, ParquetFormat format) throws IOException {
    this.request = request;
    definition = format.definition();
    schema = footer.storedSchema();
    writer = footer.writer();
    List<NamedField> flat = format.columnsOf(footer, request.columns(), request.names());
    fields = new NamedField[request.columns().size()];
    bound = new BoundColumn[fields.length];
    parents = ColumnTree.parents(request.columns());
    var names = new ColumnNames(request.columns());
    int[] columns =
        names.toColumns(
            match(flat, names.byName(), format.nests()), footer.fetcher().file().path());
    Map<ColumnPath, Integer> groups = new HashMap<>();
    for (int i = 0; i < columns.length; i++) {
      NamedField named = flat.get(i);
      int column = columns[i];
      int around =
          format.nests()
              ? groups.getOrDefault(named.path().parent(), ColumnTree.ROOT)
              : ColumnTree.ROOT;
      boolean isGroup = named.field() instanceof ParquetField.Struct;
      if (isGroup) {
        groups.put(named.path(), column == NameMatching.UNMATCHED ? around : column);
      }
      if (column != NameMatching.UNMATCHED) {
        bind(column, named);
      } else if (!(isGroup && format.nests()) && request.watched().contains(around)) {
        unknown.add(named);
      }
    }
    for (int column = 0; column < fields.length; column++) {
      noteParentsFilledFromOutside(column);
    }
  }

  private int[] match(List<NamedField> flat, List<Column> columns, boolean nests) {
    List<ColumnPath> sources = columns.stream().map(Column::source).toList();
    return nests
        ? request
            .names()
            .bindPaths(
                flat.stream().map(NamedField::path).toList(),
                sources,
                i -> columns.get(i).isDeclared() && !columns.get(i).isParent())
        : request
            .names()
            .bind(
                flat.stream().map(NamedField::name).toList(),
                sources.stream().map(ColumnPath::dotted).toList());
  }

  private void bind(int column, NamedField named) {
    fields[column] = named;
    Column target = request.columns().get(column);
    // A stored schema gains the fields that a scan reports, so there they are not just bad values.
    boolean reportsInside =
        request.rescues()
            || definition.refusesUndeclaredFields()
            || (definition.isSet(Settings.SCHEMA_LOCATION)
                && request.needed().contains(column)
                && definition.reportsFieldsInside(target));
    List<NamedField> unmatched =
        reportsInside && !target.isParent()
            ? named.unmatchedFields(target.type(), request.names())
            : List.of();
    if (!unmatched.isEmpty()) {
      unknownInside.addAll(unmatched);
      partlyRead.add(column);
    }
  }

  private void noteParentsFilledFromOutside(int column) {
    NamedField field = fields[column];
    for (int parent = parents[column];
        field != null && parent != ColumnTree.ROOT;
        parent = parents[parent]) {
      NamedField group = fields[parent];
      if (group == null || !field.path().isInside(group.path())) {
        alwaysPresent.set(parent);
      }
    }
  }

  /** Returns whether the column is a parent that no row of the file leaves null. */
  boolean isAlwaysPresent(int column) {
    NamedField group = fields[column];
    return alwaysPresent.get(column)
        || (group != null
            && request.columns().get(column).isParent()
            && group.field() instanceof ParquetField.Struct
            && group.field().definedAt() == 0);
  }

  /** Returns the nearest parent above a column, or {@link ColumnTree#ROOT}. */
  int parentOf(int column) {
    return parents[column];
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

  /** Returns the field of a column that the file has. */
  NamedField fieldOf(int column) {
    return requireNonNull(fields[column]);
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
              request.columns().get(column),
              request.typeOf(column),
              field.field(),
              writer,
              request.names(),
              definition);
      bound[column] = result;
    }
    result.openFile(footer);
    return result;
  }

  /** Returns the fields that match no column and no part of one, if the scan reports those. */
  List<NamedField> unknownFields() {
    return Stream.concat(unknown.stream(), unknownInside.stream()).toList();
  }

  /** Returns those unknown fields that are not inside a column. */
  List<NamedField> unknownColumns() {
    return unknown;
  }

  /** Returns the columns that have unknown fields inside. */
  List<Integer> partlyReadColumns() {
    return partlyRead;
  }
}
