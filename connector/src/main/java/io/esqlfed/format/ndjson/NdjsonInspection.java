package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.Sample;
import io.esqlfed.format.infer.CandidateTypes;
import io.esqlfed.format.infer.FieldTallies;
import io.esqlfed.format.infer.Sampling;
import io.esqlfed.format.infer.Tally;
import io.esqlfed.format.infer.WideObjects;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.schema.ColumnNames;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.SchemaMerge;
import io.esqlfed.time.DateFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Infers one file's columns from its share of the sample. If structs nest, the columns are the
 * top-level keys. Otherwise every dotted name that it meets is one.
 */
final class NdjsonInspection {
  /** This keeps the sample's batches small, because a file may have many keys. */
  private static final int EXPECTED_SLOTS = 4096;

  private final NameMatching names;
  private final TextBuffer buffer;
  private final int maxFields;
  private final boolean nests;
  private final CellBatch batch = new CellBatch(EXPECTED_SLOTS);
  private final CandidateTypes candidates;
  private final WideObjects wideObjects;
  private final Set<String> subtrees = new HashSet<>();
  private final Map<String, JsonField> byName = new HashMap<>();
  private final List<JsonField> fields = new ArrayList<>();
  private final List<FieldTallies.@Nullable FieldTally> entries = new ArrayList<>();
  private final List<JsonEntries> iterators = new ArrayList<>();
  private final Consumer<ColumnPath> counter = this::count;
  private FieldTallies tallies;

  /** Holds what was tallied before the last object became a map. */
  private List<FileColumn> earlier = List.of();

  /** Every object and leaf counts for {@code schema_max_fields}. */
  private final Set<String> counted = new HashSet<>();

  /** This is the row of the batch that is being tallied. */
  private int row;

  NdjsonInspection(
      Sample sample,
      TextBuffer buffer,
      @Nullable DateFormat datetimeFormat,
      boolean infersTypes,
      int maxFields,
      boolean nests) {
    this.names = sample.names();
    this.buffer = buffer;
    this.maxFields = maxFields;
    this.nests = nests;
    candidates =
        CandidateTypes.ofJson(
            datetimeFormat, infersTypes, cell -> batch.describe(buffer, row, cell));
    tallies = new FieldTallies(candidates, names);
    wideObjects = new WideObjects(maxFields, names);
    new ColumnNames(sample.declared())
        .byName().stream()
            .filter(ColumnFields::takesObjects)
            .forEach(column -> subtrees.add(names.key(column.source())));
  }

  FileSchema run(Sampling sampling, DatasetDefinition definition) throws IOException {
    var framer =
        new JsonFramer(
            buffer,
            batch,
            path -> byName.computeIfAbsent(path.dotted(), name -> newField(path)),
            maxFields,
            definition.find(Settings.RECORDS_PATH).orElse(null),
            sampling.limits(),
            sampling,
            (row, key, cell) -> {});
    JsonShape shape = framer.shape(definition.spansLines());
    framer.start(shape, 1, Long.MAX_VALUE);
    sampling.run(rows -> framer.next(rows, Integer.MAX_VALUE), batch.capacity(), this::tally);
    List<FileColumn> columns =
        nests
            ? columnsSoFar()
            : SchemaMerge.withoutEmptyParents(
                tallies.columns(path -> path), FileColumn::path, FileColumn::inferredType, names);
    return new FileSchema(
        columns,
        sampling.estimatedRows(),
        shape.description,
        sampling.warnings(),
        sampling.text(null));
  }

  private List<FileColumn> columnsSoFar() {
    return wideObjects.add(earlier, tallies.columns(path -> path), () -> buffer.path() + " has");
  }

  private JsonField newField(ColumnPath name) {
    if (!nests) {
      count(name);
    } else if (fields.size() == maxFields) {
      throw wideObjects.tooManyKeys(buffer.path() + " has");
    }
    var objects =
        nests || isSubtree(name)
            ? JsonField.ObjectUse.TAKEN
            : JsonField.ObjectUse.ENTERED_UNLESS_EMPTY;
    var field = new JsonField(name, batch.addSlot(), true, objects);
    fields.add(field);
    entries.add(null);
    return field;
  }

  private void tally(int rows) {
    for (row = 0; row < rows; row++) {
      while (!addRow()) {
        earlier = columnsSoFar();
        tallies = new FieldTallies(candidates, names);
        Collections.fill(entries, null);
        counted.clear();
      }
    }
  }

  /** Returns false if it stopped because there are too many fields, so that a map is needed. */
  private boolean addRow() {
    byte[] bytes = buffer.bytes();
    long[] cells = batch.cells();
    tallies.startObject();
    for (int i = 0; i < fields.size() && hasRoom(); i++) {
      JsonField field = fields.get(i);
      long cell = cells[field.base + row];
      if (cell != Cell.ABSENT) {
        Tally tally = tallies.visit(entry(i));
        if (field.objects == JsonField.ObjectUse.TAKEN || !JsonEntries.isObject(bytes, cell)) {
          add(tally, field.path, bytes, cell, 0, true);
        }
      }
    }
    return hasRoom();
  }

  /** Creates the entry when a well-formed record first has the field, which sets column order. */
  private FieldTallies.FieldTally entry(int field) {
    FieldTallies.FieldTally entry = entries.get(field);
    if (entry == null) {
      count(fields.get(field).path);
      entry = tallies.entry(fields.get(field).path);
      entries.set(field, entry);
    }
    return entry;
  }

  /** Only a value outside every array {@code mayBeDeclared}. */
  private void add(
      Tally tally, ColumnPath path, byte[] bytes, long cell, int depth, boolean mayBeDeclared) {
    if (Cell.kind(cell) != Cell.COMPOSITE) {
      tally.add(bytes, cell);
      return;
    } else if (mayBeDeclared && isSubtree(path)) {
      tally.addText();
      return;
    }
    JsonEntries inner = iterator(depth);
    inner.open(bytes, cell);
    boolean isArray = JsonEntries.isArray(bytes, cell);
    if (isArray || wideObjects.isMap(path)) {
      Tally values = isArray ? tally.addArray(!Cell.isEmptyComposite(bytes, cell)) : tally.addMap();
      ColumnPath valuePath = isArray ? path : path.child(WideObjects.ANY_KEY);
      while (hasRoom() && inner.next(bytes)) {
        add(values, valuePath, bytes, inner.value(), depth + 1, false);
      }
      return;
    }
    FieldTallies members = tally.addObject();
    while (hasRoom() && inner.next(bytes)) {
      FieldTallies.FieldTally member = members.member(path, bytes, inner.key(), counter);
      add(members.visit(member), member.path, bytes, inner.value(), depth + 1, mayBeDeclared);
    }
  }

  private JsonEntries iterator(int depth) {
    if (depth == iterators.size()) {
      iterators.add(new JsonEntries());
    }
    return iterators.get(depth);
  }

  private boolean isSubtree(ColumnPath path) {
    return !subtrees.isEmpty() && subtrees.contains(names.key(path));
  }

  private boolean hasRoom() {
    return counted.size() <= maxFields;
  }

  /** In a flattened schema, each segment of a dotted key counts too, and nothing becomes a map. */
  private void count(ColumnPath name) {
    String key = names.key(name);
    // A key of a million dots is refused before each of its prefixes is made.
    if (counted.add(key) && key.chars().filter(c -> c == '.').count() >= maxFields) {
      throw tooManyFields(name);
    } else if (!nests) {
      counted.addAll(ColumnPath.of(key).parents());
      if (!hasRoom()) {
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
