package io.esqlfed.schema;

import io.esqlfed.Warning;
import io.esqlfed.schema.MergedColumn.FileType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Creates the warnings about how a schema was resolved. */
public final class SchemaWarnings {
  private SchemaWarnings() {}

  /**
   * Returns the warnings about the files, then those about the columns.
   *
   * @param expectsEveryColumn is whether to warn of a file that lacks an inferred column, as in CSV
   */
  public static List<Warning> of(
      List<InspectedFile> files,
      List<ResolvedColumn> columns,
      NameMatching names,
      boolean expectsEveryColumn) {
    Set<Warning> warnings = new LinkedHashSet<>();
    files.forEach(file -> warnings.addAll(file.schema().warnings()));
    // Inference does not list the keys inside text or a map, so it cannot miss one there.
    Set<String> opaque =
        columns.stream()
            .filter(
                each ->
                    each.found() != null
                        && each.found().inferredType().hasValue()
                        && !each.column().isParent())
            .map(each -> names.key(each.column().source()))
            .collect(Collectors.toSet());
    for (ResolvedColumn resolved : columns) {
      Column column = resolved.column();
      MergedColumn found = resolved.found();
      if (column.isParent()) {
        continue;
      } else if (found == null) {
        if (column.origin() == Column.Origin.DECLARED
            && !files.isEmpty()
            && (expectsEveryColumn
                || column.source().parents().stream()
                    .map(names::key)
                    .noneMatch(opaque::contains))) {
          warnings.add(missing(column, InspectedFile.count(files), files.get(0).path()));
        }
        continue;
      }
      if (found.lackingExample() != null && (expectsEveryColumn || column.isDeclared())) {
        warnings.add(missing(column, found.lackingFiles(), found.lackingExample()));
      }
      if (!column.isDeclared()) {
        widenedToText(column, found).ifPresent(warnings::add);
        warnings.addAll(found.inferredType().warnings(column.name()));
        if (!names.key(column.name()).equals(names.key(column.source()))) {
          warnings.add(renamed(column));
        }
      }
    }
    return List.copyOf(warnings);
  }

  /** Planning and readers share this wording, so that the log has the warning only once. */
  public static Warning missingColumn(Column column, String where) {
    String source = column.isRenamed() ? " (" + column.source() + ")" : "";
    return new Warning(
        "missing_column",
        "Column %s%s is missing from %s.".formatted(column.name(), source, where));
  }

  private static Warning missing(Column column, int files, String example) {
    return missingColumn(
        column, files == 1 ? example : files + " inspected files, such as " + example);
  }

  private static Warning renamed(Column column) {
    return new Warning(
        "renamed_column",
        "The files' column %s is called %s, because another column has that name."
            .formatted(column.source(), column.name()));
  }

  private static Optional<Warning> widenedToText(Column column, MergedColumn found) {
    List<FileType> fileTypes = found.withValues();
    if (fileTypes.size() < 2
        || fileTypes.stream().noneMatch(seen -> Widening.becomesText(seen.type(), column.type()))) {
      return Optional.empty();
    }
    String types = fileTypes.stream().map(FileType::describe).collect(Collectors.joining(" and "));
    return Optional.of(
        new Warning(
            "widened_to_string",
            ("Column %s is read as %s, because it is %s. Declare its type in mappings, or set"
                    + " schema_resolution=strict to make this an error.")
                .formatted(column.name(), column.type().sql(), types)));
  }
}
