package io.esqlfed.format.infer;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.NameMatching;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a JSON schema within {@code schema_max_fields}, by turning its widest objects into maps. It
 * remembers which those are. An array adds nothing to a path, and a map's values add {@link
 * #ANY_KEY}.
 */
public final class WideObjects {
  public static final String ANY_KEY = "*";

  private final int maxFields;
  private final NameMatching names;
  private final Set<String> maps = new HashSet<>();

  public WideObjects(int maxFields, NameMatching names) {
    this.maxFields = maxFields;
    this.names = names;
  }

  public boolean isMap(ColumnPath path) {
    return !maps.isEmpty() && maps.contains(names.key(path));
  }

  /** Returns the files with the maps that they need to fit together. */
  public List<InspectedFile> fit(List<InspectedFile> files) {
    List<FileColumn> all = List.of();
    for (InspectedFile file : files) {
      all =
          add(
              all,
              file.schema().columns(),
              () -> "The files, once " + file.path() + " is merged in, have");
    }
    if (maps.isEmpty()) {
      return files;
    }
    refuseDottedKeysOfMaps(all);
    return files.stream()
        .map(file -> file.with(withMaps(ColumnPath.of(), file.schema().columns())))
        .toList();
  }

  /** A dotted key can join a struct but not a map, and a query of the map would miss its values. */
  private void refuseDottedKeysOfMaps(List<FileColumn> columns) {
    var census = new Census();
    census.count(ColumnPath.of(), columns);
    for (String map : census.mapsFound) {
      for (String field : census.fields) {
        if (field.startsWith(map + ".") && !field.startsWith(map + "." + ANY_KEY)) {
          throw new EsqlfedException(
              "The object `%s` has too many keys for schema_max_fields (%s), but cannot be read as a map, because the dotted key `%s` belongs to it. Raise schema_max_fields, or declare `%1$s` in mappings as a struct of the fields you need."
                  .formatted(map, maxFields, field));
        }
      }
    }
  }

  /**
   * Merges two lists of columns, and makes as many maps as the result needs.
   *
   * @param subject starts the error that is thrown if the top-level keys alone are too many
   */
  public List<FileColumn> add(
      List<FileColumn> known, List<FileColumn> more, Supplier<String> subject) {
    List<FileColumn> columns = InferredTextType.mergeFields(known, more, names);
    while (true) {
      columns = maps.isEmpty() ? columns : withMaps(ColumnPath.of(), columns);
      var census = new Census();
      census.count(ColumnPath.of(), columns);
      // A file brings maps of its own, and a map inside a new one moves to another path.
      if (maps.addAll(census.mapsFound)) {
        continue;
      } else if (census.fields.size() <= maxFields) {
        return columns;
      } else if (census.widest == null) {
        throw tooManyKeys(subject.get());
      }
      maps.add(names.key(census.widest));
    }
  }

  public EsqlfedException tooManyKeys(String subject) {
    return new EsqlfedException(
        "%s more than schema_max_fields (%s) keys that no map can hold. Raise it, or declare the columns you need in mappings, with dynamic: false."
            .formatted(subject, maxFields));
  }

  private List<FileColumn> withMaps(ColumnPath parent, List<FileColumn> fields) {
    return fields.stream()
        .map(
            field ->
                new FileColumn(
                    field.path(),
                    withMaps(parent.child(field.name()), (InferredTextType) field.inferredType())))
        .toList();
  }

  private InferredTextType withMaps(ColumnPath path, InferredTextType found) {
    InferredTextType type = isMap(path) ? found.asMap() : found;
    return new InferredTextType(
        type.scalars(),
        type.elements() == null ? null : withMaps(path, type.elements()),
        type.hasFilledArray(),
        type.fields() == null ? null : withMaps(path, type.fields()),
        type.mapValues() == null ? null : withMaps(path.child(ANY_KEY), type.mapValues()),
        names);
  }

  /** Collects the fields at every depth, and finds the object with the most keys. */
  private final class Census {
    final Set<String> fields = new HashSet<>();
    final Set<String> mapsFound = new HashSet<>();
    @Nullable ColumnPath widest;
    int width;

    void count(ColumnPath parent, List<FileColumn> members) {
      if (parent.depth() > 0 && members.size() > width) {
        widest = parent;
        width = members.size();
      }
      for (FileColumn member : members) {
        ColumnPath path = parent.child(member.name());
        fields.add(names.key(path));
        count(path, (InferredTextType) member.inferredType());
      }
    }

    private void count(ColumnPath path, InferredTextType type) {
      if (type.elements() != null) {
        count(path, type.elements());
      }
      if (type.fields() != null) {
        count(path, type.fields());
      }
      if (type.mapValues() != null) {
        mapsFound.add(names.key(path));
        count(path.child(ANY_KEY), type.mapValues());
      }
    }
  }
}
