package io.esqlfed.format.parquet.convert;

import io.esqlfed.format.parquet.convert.VariantDecoder.Member;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.RepeatedVector;
import io.esqlfed.format.vector.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * Writes a VARIANT as JSON, putting together what was shredded. The VARIANT, and each shredded
 * field and element in it, is a group that holds its value either encoded, in {@code value}, or in
 * columns, in {@code typed_value}. An object may have fields in both.
 */
final class VariantText {
  private static final int ABSENT = -1;

  /**
   * Locates a group's {@code value} and {@code typed_value} among its children.
   *
   * @param parts holds the groups of a shredded object's fields, or the group of an array's element
   */
  private record VariantGroup(
      String name, int value, int typed, @Nullable ValueText typedText, List<VariantGroup> parts) {
    boolean hasValue(Vector raw, int row) {
      return value != ABSENT && !raw.getChild(value).isNullAt(row);
    }

    boolean hasTyped(Vector raw, int row) {
      return typed != ABSENT && !raw.getChild(typed).isNullAt(row);
    }

    VariantBytes bytes(Vector raw, int row) {
      return VariantBytes.of((BytesVector) raw.getChild(value), row);
    }
  }

  private final ParquetField.Variant field;
  private final List<ValueText> children;

  /** This is built at the first value, so that an unknown layout fails only this column. */
  private @Nullable VariantGroup root;

  private int metadata;
  private @Nullable VariantKeys keys;

  VariantText(ParquetField.Variant field, List<ValueText> children) {
    this.field = field;
    this.children = children;
  }

  /** Writes a row that is not null. */
  void append(Vector raw, int row, StringBuilder json) {
    if (root == null) {
      metadata = indexOfBytes(field, "metadata");
      root = groupOf(field, children);
    }
    if (metadata == ABSENT || raw.getChild(metadata).isNullAt(row)) {
      throw UndecodableVariant.damaged("with no metadata");
    }
    VariantBytes bytes = VariantBytes.of((BytesVector) raw.getChild(metadata), row);
    if (keys == null || !keys.isOf(bytes)) {
      keys = new VariantKeys(bytes);
    }
    append(root, raw, row, 0, new VariantDecoder(keys, field.maxDepth(), json), json);
  }

  private static void append(
      VariantGroup group,
      Vector raw,
      int row,
      int depth,
      VariantDecoder decoder,
      StringBuilder json) {
    boolean hasValue = group.hasValue(raw, row);
    ValueText text = group.typedText();
    if (text == null || !group.hasTyped(raw, row)) {
      if (hasValue) {
        decoder.append(group.bytes(raw, row), depth);
      } else {
        json.append("null");
      }
      return;
    }
    Vector typed = raw.getChild(group.typed());
    if (text.field() instanceof ParquetField.Struct) {
      List<Member> members =
          hasValue ? decoder.members(group.bytes(raw, row), depth) : new ArrayList<>();
      for (int i = 0; i < group.parts().size(); i++) {
        VariantGroup part = group.parts().get(i);
        Vector values = typed.getChild(i);
        if (part.hasValue(values, row) || part.hasTyped(values, row)) {
          members.add(
              new Member(part.name(), () -> append(part, values, row, depth + 1, decoder, json)));
        }
      }
      decoder.appendObject(members);
    } else if (hasValue) {
      throw UndecodableVariant.damaged("with both a value and a typed_value in " + group.name());
    } else if (typed instanceof RepeatedVector list) {
      json.append('[');
      for (int i = 0; i < list.length(row); i++) {
        json.append(i == 0 ? "" : ",");
        append(
            group.parts().get(0), list.getChild(0), list.start(row) + i, depth + 1, decoder, json);
      }
      json.append(']');
    } else if (text.field().type() instanceof DecimalType) {
      VariantScalars.appendDecimal(new BigDecimal(text.of(typed, row)), json);
    } else {
      text.appendJson(typed, row, json);
    }
  }

  private static VariantGroup groupOf(ParquetField group, List<ValueText> children) {
    for (ParquetField child : group.children()) {
      boolean isMetadata = group instanceof ParquetField.Variant && child.name().equals("metadata");
      if (!isMetadata && !child.name().equals("value") && !child.name().equals("typed_value")) {
        throw unknownLayout(child);
      }
    }
    int value = indexOfBytes(group, "value");
    int typed = group.childNames().indexOf("typed_value");
    if (typed == ABSENT) {
      if (value == ABSENT) {
        throw unknownLayout(group);
      }
      return new VariantGroup(group.name(), value, ABSENT, null, List.of());
    }
    ValueText text = children.get(typed);
    if (text.field() instanceof ParquetField.Repeated repeated && repeated.isMap()) {
      throw unknownLayout(repeated);
    }
    List<VariantGroup> parts = new ArrayList<>();
    for (ValueText part : text.children()) {
      if (!(part.field() instanceof ParquetField.Struct)
          || text.field() instanceof ParquetField.Variant) {
        throw unknownLayout(part.field());
      }
      parts.add(groupOf(part.field(), part.children()));
    }
    return new VariantGroup(group.name(), value, typed, text, parts);
  }

  private static int indexOfBytes(ParquetField group, String name) {
    int index = group.childNames().indexOf(name);
    if (index != ABSENT && !(group.children().get(index).rawType() instanceof BinaryType)) {
      throw unknownLayout(group.children().get(index));
    }
    return index;
  }

  private static UndecodableVariant unknownLayout(ParquetField field) {
    return UndecodableVariant.unsupported(
        "whose field " + field.name() + " does not follow Parquet's rules for shredding");
  }
}
