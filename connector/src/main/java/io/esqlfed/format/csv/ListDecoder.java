package io.esqlfed.format.csv;

import io.esqlfed.format.text.CellDecoder;
import io.esqlfed.format.text.NullWords;
import io.esqlfed.format.vector.ArrayVector;
import io.esqlfed.format.vector.Vector;

/** Decodes bracketed lists as arrays. A bare value is a list of one, and {@code []} is null. */
final class ListDecoder extends CellDecoder {
  private final CellDecoder elements;
  private final BracketLists lists;
  private final TextRules rules;
  private final boolean bracketsAreSyntax;

  ListDecoder(CellDecoder elements, Dialect dialect, TextRules rules, BadValueListener badValues) {
    super(badValues);
    this.elements = elements;
    this.lists = new BracketLists(dialect);
    this.rules = rules;
    this.bracketsAreSyntax = dialect.brackets();
  }

  @Override
  protected boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row) {
    var array = (ArrayVector) out;
    array.begin(index);
    boolean isList = lists.open(bytes, cell);
    if (isList && !bracketsAreSyntax) {
      return badValue(
          bytes, cell, "one element, unless multi_value_syntax is brackets", out, index, row);
    } else if (isList ? !lists.hasNext() : NullWords.ONLY_NULL.matchOrBlank(bytes, cell)) {
      out.setNull(index);
    } else if (!isList) {
      add(bytes, cell, array, index, row);
    }
    while (isList && lists.hasNext()) {
      add(bytes, rules.apply(bytes, lists.next(bytes)), array, index, row);
    }
    return true;
  }

  private void add(byte[] bytes, long element, ArrayVector array, int index, int row) {
    if (!elements.decode(bytes, element, array.getChild(0), array.add(index), row)) {
      array.removeLast(index);
    }
  }
}
