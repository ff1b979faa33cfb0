package io.esqlfed.format.infer;

import io.esqlfed.ColumnPath;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.NameMatching;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.StructType;

/** Moves each dotted key inside a column into the object that a prefix of the key names. */
public final class DottedKeys {
  private DottedKeys() {}

  public static InferredTextType joined(InferredTextType found) {
    if (!occurIn(found)) {
      return found;
    }
    NameMatching names = found.names();
    InferredTextType type = found.isArray() ? found.asElements() : found;
    var joined =
        new InferredTextType(
            type.scalars(),
            type.elements() == null ? null : joined(type.elements()),
            type.hasFilledArray(),
            type.fields() == null ? null : joined(type.fields(), names),
            type.mapValues() == null ? null : joined(type.mapValues()),
            names);
    return found.isArray()
        ? new InferredTextType(Map.of(), joined, true, null, null, names)
        : joined;
  }

  private static List<FileColumn> joined(List<FileColumn> members, NameMatching names) {
    Set<String> structs =
        members.stream()
            .filter(member -> member.inferredType().type() instanceof StructType)
            .map(member -> names.key(member.name()))
            .collect(Collectors.toSet());
    List<FileColumn> kept = new ArrayList<>();
    List<FileColumn> moved = new ArrayList<>();
    for (FileColumn member : members) {
      member.path().parents().stream()
          .filter(prefix -> structs.contains(names.key(prefix)))
          .findFirst()
          .ifPresentOrElse(
              struct -> moved.add(asFieldOf(struct, member, names)), () -> kept.add(member));
    }
    List<FileColumn> all = kept;
    for (FileColumn struct : moved) {
      all = InferredTextType.mergeFields(all, List.of(struct), names);
    }
    return all.stream().map(field -> new FileColumn(field.path(), joined(typeOf(field)))).toList();
  }

  private static FileColumn asFieldOf(String struct, FileColumn member, NameMatching names) {
    var field =
        new FileColumn(
            ColumnPath.of(member.name().substring(struct.length() + 1)), member.inferredType());
    return new FileColumn(
        ColumnPath.of(struct),
        new InferredTextType(Map.of(), null, false, List.of(field), null, names));
  }

  private static boolean occurIn(InferredTextType type) {
    return (type.elements() != null && occurIn(type.elements()))
        || (type.mapValues() != null && occurIn(type.mapValues()))
        || (type.fields() != null
            && type.fields().stream()
                .anyMatch(field -> field.name().contains(".") || occurIn(typeOf(field))));
  }

  private static InferredTextType typeOf(FileColumn field) {
    return (InferredTextType) field.inferredType();
  }
}
