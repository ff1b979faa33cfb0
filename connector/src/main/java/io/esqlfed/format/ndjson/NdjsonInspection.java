package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.Limits;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.Sample;
import io.esqlfed.format.infer.CandidateTypes;
import io.esqlfed.format.infer.FieldTallies;
import io.esqlfed.format.infer.Sampling;
import io.esqlfed.format.infer.Tally;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.SchemaMerge;
import io.esqlfed.time.DateFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Infers one file's columns from its share of the sample. Every name that it meets is a field. */
final class NdjsonInspection {
  /** This keeps the sample's batches small, because a file may have many keys. */
  private static final int EXPECTED_SLOTS = 4096;

  private final Sample sample;
  private final TextBuffer buffer;
  private final int maxFields;
  private final CellBatch batch = new CellBatch(EXPECTED_SLOTS);
  private final FieldTallies tallies;
  private final Set<String> subtrees = new HashSet<>();
  private final Map<String, JsonField> byName = new HashMap<>();
  private final List<JsonField> fields = new ArrayList<>();
  private final List<FieldTallies.@Nullable FieldTally> entries = new ArrayList<>();

  /** Every object, leaf and segment of a dotted key counts for {@code schema_max_fields}. */
  private final Set<String> counted = new HashSet<>();

  /** This is the row of the batch that is being tallied. */
  private int row;

  NdjsonInspection(
      Sample sample, TextBuffer buffer, @Nullable DateFormat datetimeFormat, int maxFields) {
    this.sample = sample;
    this.buffer = buffer;
    this.maxFields = maxFields;
    tallies =
        new FieldTallies(
            CandidateTypes.ofJson(datetimeFormat, cell -> batch.describe(buffer, row, cell)),
            sample.names());
    sample.declared().stream()
        .filter(ColumnFields::takesObjects)
        .forEach(column -> subtrees.add(sample.names().key(column.source())));
  }

  FileSchema run(Sampling sampling, @Nullable String recordsPath, Limits limits)
      throws IOException {
    var framer =
        new JsonFramer(
            buffer,
            batch,
            path -> byName.computeIfAbsent(path.dotted(), name -> newField(path)),
            maxFields,
            recordsPath,
            limits,
            sampling);
    JsonShape shape = framer.shape();
    framer.start(shape, 1, Long.MAX_VALUE);
    sampling.run(rows -> framer.next(rows, Integer.MAX_VALUE), batch.capacity(), this::tally);
    List<FileColumn> columns =
        SchemaMerge.withoutEmptyParents(
            tallies.columns(), FileColumn::path, FileColumn::inferredType, sample.names());
    return new FileSchema(
        columns, sampling.estimatedRows(), shape.description, List.of(), sampling.text(null));
  }

  private JsonField newField(ColumnPath name) {
    count(name);
    boolean isSubtree = subtrees.contains(sample.names().key(name));
    var objects = isSubtree ? JsonField.ObjectUse.TAKEN : JsonField.ObjectUse.ENTERED;
    var field = new JsonField(name, batch.addSlot(), true, objects, !isSubtree);
    fields.add(field);
    entries.add(null);
    return field;
  }

  private void tally(int rows) {
    byte[] bytes = buffer.bytes();
    long[] cells = batch.cells();
    for (row = 0; row < rows; row++) {
      tallies.startObject();
      for (int i = 0; i < fields.size(); i++) {
        JsonField field = fields.get(i);
        long cell = cells[field.base + row];
        if (cell != Cell.ABSENT) {
          addColumnValue(tallies.visit(entry(i)), field, bytes, cell);
        }
      }
    }
  }

  /** Creates the entry when a well-formed record first has the field, which sets column order. */
  private FieldTallies.FieldTally entry(int field) {
    FieldTallies.FieldTally entry = entries.get(field);
    if (entry == null) {
      entry = tallies.entry(fields.get(field).path);
      entries.set(field, entry);
    }
    return entry;
  }

  private void addColumnValue(Tally tally, JsonField field, byte[] bytes, long cell) {
    if (Cell.kind(cell) == Cell.COMPOSITE && field.objects == JsonField.ObjectUse.TAKEN) {
      tally.addText();
    } else if (!JsonEntries.isObject(bytes, cell)) {
      add(tally, field.path, bytes, cell);
    }
  }

  private void add(Tally tally, ColumnPath path, byte[] bytes, long cell) {
    if (Cell.kind(cell) != Cell.COMPOSITE) {
      tally.add(bytes, cell);
      return;
    }
    var inner = new JsonEntries();
    inner.open(bytes, cell);
    if (JsonEntries.isArray(bytes, cell)) {
      Tally elements = tally.addArray(!Cell.isEmptyComposite(bytes, cell));
      while (inner.next(bytes)) {
        add(elements, path, bytes, inner.value());
      }
      return;
    }
    FieldTallies members = tally.addObject();
    while (inner.next(bytes)) {
      String key = Cell.text(bytes, inner.key());
      ColumnPath name = path.child(key);
      count(name);
      add(members.visit(members.entry(ColumnPath.of(key))), name, bytes, inner.value());
    }
  }

  private void count(ColumnPath name) {
    String key = sample.names().key(name);
    if (counted.add(key)) {
      // A key of a million dots is refused before each of its prefixes is made.
      if (key.chars().filter(c -> c == '.').count() >= maxFields) {
        throw tooManyFields(name);
      }
      counted.addAll(ColumnPath.of(key).parents());
      if (counted.size() > maxFields) {
        throw tooManyFields(name);
      }
    }
  }

  private EsqlfedException tooManyFields(ColumnPath name) {
    return new EsqlfedException(
        ("%s has more than schema_max_fields (%s) objects and values, counting up to %s. Raise it, or"
                + " declare the wide object as keyword in mappings to read it as JSON text.")
            .formatted(buffer.path(), maxFields, DataErrors.quote(name.dotted())));
  }
}
