package io.esqlfed.console;

import io.esqlfed.Warning;
import io.esqlfed.console.output.Output;
import io.esqlfed.console.output.Printer;
import io.esqlfed.console.output.Terminal;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.schema.Column;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** Prints the human-readable report of {@code describe}. */
record Description(DatasetDefinition definition, ResolvedDataset dataset, Shell shell) {
  private static final int FILES_SHOWN = 10;
  private static final int VALUES_SHOWN = 6;

  void print() throws IOException {
    List<StoredFile> files = dataset.files().listAll().files();
    printField("Resource", definition.resource());
    printField("Data source", definition.dataSource());
    if (definition.description().isPresent()) {
      printField("Description", definition.description().get());
    }
    printField("Format", dataset.format().label());
    long bytes = files.stream().mapToLong(StoredFile::length).sum();
    printField("Files", String.format(Locale.ROOT, "%,d (%,d bytes)", files.size(), bytes));

    table("`column` string, type string, origin string", columns());
    table("`partition` string, type string, `values` string", partitions(files));
    table(
        "file string, bytes bigint",
        files.stream()
            .limit(FILES_SHOWN)
            .map(file -> RowFactory.create(file.path(), file.length()))
            .toList());
    if (files.size() > FILES_SHOWN) {
      shell.println("and " + (files.size() - FILES_SHOWN) + " more");
    }
    if (!dataset.warnings().isEmpty()) {
      shell.println("");
    }
    for (Warning warning : dataset.warnings()) {
      shell.println("warning: " + Terminal.printable(warning.message()));
    }
  }

  private List<Row> columns() {
    return dataset.columns().stream()
        .filter(column -> column.origin() != Column.Origin.PARTITION_KEY && !column.isParent())
        .map(
            column ->
                RowFactory.create(column.name(), column.type().catalogString(), origin(column)))
        .toList();
  }

  private static String origin(Column column) {
    String origin = column.isDeclared() ? "declared" : "inferred";
    return column.isRenamed() ? origin + ", from " + column.source() : origin;
  }

  private List<Row> partitions(List<StoredFile> files) {
    Map<String, Set<String>> values = new HashMap<>();
    for (StoredFile file : files) {
      definition
          .partitioning()
          .keysOf(file)
          .forEach(
              (key, value) ->
                  values
                      .computeIfAbsent(key, unused -> new TreeSet<>())
                      .add(Objects.toString(value, "NULL")));
    }
    return dataset.partitions().keyColumns().stream()
        .map(
            key ->
                RowFactory.create(
                    key.name(),
                    key.type().catalogString(),
                    abbreviate(values.getOrDefault(key.key(), Set.of()))))
        .toList();
  }

  private static String abbreviate(Set<String> values) {
    String shown = values.stream().limit(VALUES_SHOWN).collect(Collectors.joining(", "));
    return values.size() > VALUES_SHOWN
        ? shown + " and " + (values.size() - VALUES_SHOWN) + " more"
        : shown;
  }

  private void printField(String label, String value) throws IOException {
    shell.println("%-13s%s".formatted(label + ":", Terminal.printable(value)));
  }

  private void table(String columnsDdl, List<Row> rows) throws IOException {
    if (!rows.isEmpty()) {
      shell.println("");
      new Printer(Output.TABLE, shell.out()).print(StructType.fromDDL(columnsDdl), rows);
    }
  }
}
