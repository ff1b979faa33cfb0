package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.schema.MergedColumn.FileType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;

/** Fails planning when files disagree with each other or with a declaration. */
public final class SchemaConflicts {
  private SchemaConflicts() {}

  /** Enforces {@code strict} among files. A declared column's type may differ between them. */
  public static void requireSameColumns(List<ResolvedColumn> columns) {
    for (ResolvedColumn resolved : columns) {
      MergedColumn found = resolved.found();
      if (found == null) {
        continue;
      }
      if (found.lackingExample() != null) {
        String example = found.fileTypes().get(0).exampleFile();
        throw notStrict(found.source(), "in " + example + " but not in " + found.lackingExample());
      }
      if (!resolved.column().isDeclared()) {
        requireOneType(found);
      }
    }
  }

  /**
   * Enforces {@code strict} against a declaration: the files must have its columns and, with {@code
   * andNoOthers}, no value in any other column.
   */
  public static void requireDeclaredColumns(
      List<InspectedFile> files, List<ResolvedColumn> columns, boolean andNoOthers) {
    Optional<String> anyFile =
        files.stream().filter(file -> !file.names().isEmpty()).map(InspectedFile::path).findFirst();
    for (ResolvedColumn resolved : columns) {
      Column column = resolved.column();
      MergedColumn found = resolved.found();
      if (found == null && column.origin() == Column.Origin.DECLARED && anyFile.isPresent()) {
        throw notStrict(column.source(), "declared but not in " + anyFile.get());
      } else if (andNoOthers
          && found != null
          && !column.isDeclared()
          && !column.isParent()
          && found.inferredType().hasValue()) {
        throw new EsqlfedException(
            ("Column %s is in %s but is not declared, and schema_resolution is strict. Declare it,"
                    + " or set unknown_fields=ignore.")
                .formatted(column.source(), found.withValues().get(0).exampleFile()));
      }
    }
  }

  private static void requireOneType(MergedColumn found) {
    // A file's text is no conflict when other files show that it holds dates or numbers.
    DataType merged = found.inferredType().type();
    boolean isProved = !(merged instanceof StringType || merged instanceof ArrayType);
    List<FileType> fileTypes =
        found.withValues().stream()
            .filter(fileType -> !(isProved && fileType.type() instanceof StringType))
            .toList();
    for (FileType other : fileTypes) {
      FileType first = fileTypes.get(0);
      if (!holds(first.type(), other.type()) || !holds(other.type(), first.type())) {
        throw notStrict(found.source(), first.describe() + " but " + other.describe());
      }
    }
  }

  /** Two types hold each other when they differ at most in the order of a struct's fields. */
  private static boolean holds(DataType type, DataType other) {
    return DataType.equalsIgnoreNullability(Widening.widen(type, other), type);
  }

  private static EsqlfedException notStrict(ColumnPath column, String difference) {
    return new EsqlfedException(
        ("Column %s is %s, and schema_resolution is strict. Set schema_resolution=union_by_name"
                + " to merge files that differ.")
            .formatted(column, difference));
  }

  /**
   * Refuses a declared column that lies inside an array or a map of the files, and so would be
   * null.
   *
   * @param entersMaps is true if a column with a name of its own can take one key of a map
   */
  public static void requireOutsideCollections(
      List<ResolvedColumn> columns,
      List<MergedColumn> merged,
      NameMatching names,
      boolean entersMaps) {
    Map<String, DataType> types = new HashMap<>();
    merged.forEach(found -> types.put(names.key(found.source()), found.inferredType().type()));
    for (ResolvedColumn resolved : columns) {
      Column column = resolved.column();
      if (resolved.found() != null) {
        continue;
      }
      for (ColumnPath above : column.source().ancestors()) {
        DataType type = types.get(names.key(above));
        if (type instanceof ArrayType
            || (type instanceof MapType && !(entersMaps && column.isRenamed()))) {
          throw new EsqlfedException(
              "Column %s is declared as a field of %s, which is %s in the files and not a struct. Declare %2$s itself, with its whole type."
                  .formatted(column.name(), above, type.simpleString()));
        }
      }
    }
  }

  /** Refuses a file whose header has no name that another file has: it is likely a row of data. */
  public static void requireRelatedHeaders(List<InspectedFile> files, List<MergedColumn> columns) {
    Map<String, Integer> ownColumns = new HashMap<>();
    for (MergedColumn column : columns) {
      if (column.files() == 1 && column.lackingFiles() > 0) {
        ownColumns.merge(column.fileTypes().get(0).exampleFile(), 1, Integer::sum);
      }
    }
    List<String> unrelated =
        files.stream()
            .filter(file -> ownColumns.getOrDefault(file.path(), -1) == file.names().size())
            .map(InspectedFile::path)
            .limit(2)
            .toList();
    if (!unrelated.isEmpty()) {
      throw new EsqlfedException(
          ("The first row of %s shares no name with the other files' headers, so it may be data."
                  + " Set header_row=false if no file has a header, leave the file out with"
                  + " file_exclusions, or set schema_resolution=union_by_name if that row does"
                  + " name its columns.")
              .formatted(String.join(", like that of ", unrelated)));
    }
  }

  /**
   * Refuses a declared type that the files' own type cannot be converted to.
   *
   * @param lenient is whether the error mode tolerates some such files, as long as others convert
   */
  public static void requireConvertible(
      List<ResolvedColumn> columns, BiPredicate<DataType, Column> converts, boolean lenient) {
    for (ResolvedColumn resolved : columns) {
      Column column = resolved.column();
      if (resolved.found() == null || !column.isDeclared()) {
        continue;
      }
      List<FileType> fileTypes = resolved.found().withValues();
      List<FileType> unconvertible =
          fileTypes.stream().filter(seen -> !converts.test(seen.type(), column)).toList();
      boolean someConvert = unconvertible.size() < fileTypes.size();
      if (!unconvertible.isEmpty() && !(lenient && someConvert)) {
        throw new EsqlfedException(
            "Column %s is declared %s, but is %s, which does not convert. Change it in mappings%s."
                .formatted(
                    column.name(),
                    column.type().sql(),
                    unconvertible.get(0).describe(),
                    someConvert ? ", or set error_mode=null_field or error_mode=skip_row" : ""));
      }
    }
  }
}
