package io.esqlfed.format.parquet.footer;

import io.esqlfed.dataset.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** Builds fields from a footer's flat list of schema elements, including legacy list layouts. */
final class SchemaTree {
  private record SchemaNode(SchemaElement element, List<SchemaNode> children, int leafIndex) {
    String name() {
      return element.getName();
    }

    boolean is(FieldRepetitionType repetition) {
      return element.getRepetition_type() == repetition;
    }

    boolean isLeaf() {
      return children.isEmpty();
    }

    boolean isList() {
      return element.getConverted_type() == ConvertedType.LIST
          || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
    }

    boolean isMap() {
      return element.getConverted_type() == ConvertedType.MAP
          || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
          || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
    }

    /** An older Parquet library sees only that there is some annotation, so the shape decides. */
    boolean isVariant() {
      if (!element.isSetLogicalType()) {
        return false;
      }
      var annotation = element.getLogicalType().getSetField();
      return annotation == null
          ? children.stream().anyMatch(child -> child.name().equals("metadata"))
          : annotation.name().equals("VARIANT");
    }
  }

  private final Iterator<SchemaElement> elements;
  private final Writer writer;
  private final int maxDepth;
  private int leaves;

  private SchemaTree(List<SchemaElement> elements, Writer writer, int maxDepth) {
    this.elements = elements.iterator();
    this.writer = writer;
    this.maxDepth = maxDepth;
  }

  static List<ParquetField> fields(List<SchemaElement> elements, Writer writer, int maxDepth)
      throws IOException {
    var tree = new SchemaTree(elements, writer, maxDepth);
    List<SchemaNode> top = tree.readChildren(tree.nextElement(), 1);
    if (tree.elements.hasNext()) {
      throw new IOException("its schema has elements that belong nowhere");
    }
    return tree.fieldsOf(top, WrittenType.of(writer), 0, 0);
  }

  private SchemaElement nextElement() throws IOException {
    if (!elements.hasNext()) {
      throw new IOException("its schema is cut short");
    }
    return elements.next();
  }

  /** Leaves out groups with no leaf, which store nothing. */
  private List<SchemaNode> readChildren(SchemaElement parent, int depth) throws IOException {
    if (depth > maxDepth) {
      throw new UnsupportedFeature(
          "its schema is nested more than "
              + maxDepth
              + " deep; raise "
              + Limits.MAX_NESTING_DEPTH.key());
    }
    List<SchemaNode> children = new ArrayList<>();
    for (int i = 0; i < parent.getNum_children(); i++) {
      SchemaElement element = nextElement();
      if (element.getNum_children() > 0) {
        List<SchemaNode> inner = readChildren(element, depth + 1);
        if (!inner.isEmpty()) {
          children.add(new SchemaNode(element, inner, -1));
        }
      } else if (element.isSetType()) {
        children.add(new SchemaNode(element, List.of(), leaves++));
      }
    }
    return children;
  }

  private List<ParquetField> fieldsOf(
      List<SchemaNode> nodes, WrittenType struct, int definition, int repetition)
      throws IOException {
    Function<String, WrittenType> written = struct.fields();
    List<ParquetField> fields = new ArrayList<>();
    for (SchemaNode node : nodes) {
      fields.add(childOf(node, written.apply(node.name()), definition, repetition));
    }
    return fields;
  }

  /** Builds the field of a node whose parent has the given levels. */
  private ParquetField childOf(SchemaNode node, WrittenType written, int definition, int repetition)
      throws IOException {
    if (node.is(FieldRepetitionType.REPEATED)) {
      ParquetField element = fieldOf(node, written.element(), definition + 1, repetition + 1, true);
      return new ParquetField.Repeated(node.name(), definition, List.of(element));
    }
    int definedAt = definition + (node.is(FieldRepetitionType.OPTIONAL) ? 1 : 0);
    boolean isCounted = definition == 0 || (repetition == 0 && writer.countsNullParents());
    return fieldOf(node, written, definedAt, repetition, !isCounted);
  }

  /** Builds the field of a node whose own repetition is already counted in the levels. */
  private ParquetField fieldOf(
      SchemaNode node, WrittenType written, int definedAt, int repetition, boolean mayMiscountNulls)
      throws IOException {
    if (node.isLeaf()) {
      LeafType type = LeafType.of(node.element(), writer, written);
      return new ParquetField.Leaf(
          node.name(), definedAt, repetition, node.leafIndex(), type, mayMiscountNulls);
    }
    SchemaNode entry = node.children().get(0);
    if (node.children().size() == 1 && entry.is(FieldRepetitionType.REPEATED)) {
      // A map with no values is a list of its keys.
      if ((node.isMap() && !entry.isLeaf() && entry.children().size() <= 2)
          || (node.isList() && wrapsElement(node, entry))) {
        List<WrittenType> types =
            entry.children().size() == 2
                ? List.of(written.key(), written.value())
                : List.of(written.element());
        List<ParquetField> parts = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
          parts.add(childOf(entry.children().get(i), types.get(i), definedAt + 1, repetition + 1));
        }
        return new ParquetField.Repeated(node.name(), definedAt, parts);
      } else if (node.isList()) {
        ParquetField element =
            fieldOf(entry, written.element(), definedAt + 1, repetition + 1, true);
        return new ParquetField.Repeated(node.name(), definedAt, List.of(element));
      }
    }
    if (node.children().stream().map(SchemaNode::name).distinct().count()
        < node.children().size()) {
      throw new UnsupportedFeature("its struct " + node.name() + " has two fields of one name");
    }
    List<ParquetField> fields = fieldsOf(node.children(), written, definedAt, repetition);
    return node.isVariant() || written.isVariant()
        ? new ParquetField.Variant(node.name(), definedAt, fields, maxDepth)
        : new ParquetField.Struct(node.name(), definedAt, fields);
  }

  /** Returns whether a list has three levels. In legacy files the repeated node is the element. */
  private static boolean wrapsElement(SchemaNode list, SchemaNode entry) {
    return entry.children().size() == 1
        && !entry.children().get(0).is(FieldRepetitionType.REPEATED)
        && !entry.name().equals("array")
        && !entry.name().equals(list.name() + "_tuple");
  }
}
