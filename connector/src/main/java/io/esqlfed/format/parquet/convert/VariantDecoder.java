package io.esqlfed.format.parquet.convert;

import static io.esqlfed.format.JsonStrings.appendQuoted;

import io.esqlfed.dataset.Limits;
import io.esqlfed.format.DataErrors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Writes the binary values of one VARIANT as JSON. No two values may share a byte, so damaged
 * offsets cannot make a few bytes expand without end.
 */
final class VariantDecoder {
  record Member(String key, Runnable writeValue) {}

  private static final Comparator<Member> BY_KEY = Comparator.comparing(Member::key);

  // These basic types are in the two low bits of a value's first byte.
  private static final int PRIMITIVE = 0;
  private static final int SHORT_STRING = 1;
  private static final int OBJECT = 2;

  private final VariantKeys keys;
  private final int maxDepth;
  private final StringBuilder json;

  VariantDecoder(VariantKeys keys, int maxDepth, StringBuilder json) {
    this.keys = keys;
    this.maxDepth = maxDepth;
    this.json = json;
  }

  /** Writes a value that is nested in {@code depth} arrays and objects. */
  void append(VariantBytes value, int depth) {
    int first = (int) value.unsigned(0, 1);
    int header = first >> 2;
    switch (first & 3) {
      case PRIMITIVE -> VariantScalars.append(header, value.slice(1, value.length() - 1L), json);
      case SHORT_STRING -> appendQuoted(value.slice(1, header).text(), json);
      case OBJECT -> appendObject(members(value, depth));
      default -> appendArray(value, header, depth);
    }
  }

  /** Returns a mutable list of the members of a value, which must be an object. */
  List<Member> members(VariantBytes object, int depth) {
    int first = (int) object.unsigned(0, 1);
    if ((first & 3) != OBJECT) {
      throw UndecodableVariant.damaged("that has shredded fields and is not an object");
    }
    checkDepth(depth);
    int offsetWidth = ((first >> 2) & 3) + 1;
    int idWidth = ((first >> 4) & 3) + 1;
    int countWidth = (first & 0x40) == 0 ? 1 : Integer.BYTES;
    long count = object.unsigned(1, countWidth);
    VariantBytes ids = object.slice(1L + countWidth, count * idWidth);
    long offsetsAt = 1L + countWidth + ids.length();
    VariantBytes offsets = object.slice(offsetsAt, (count + 1) * offsetWidth);
    VariantBytes values =
        object.slice(
            offsetsAt + offsets.length(), offsets.unsigned(count * offsetWidth, offsetWidth));

    // Values may lie in any order, and each ends where the next greater offset is.
    long[] starts = new long[(int) count + 1];
    Arrays.setAll(starts, i -> offsets.unsigned((long) i * offsetWidth, offsetWidth));
    long[] sorted = starts.clone();
    Arrays.sort(sorted);
    for (int i = 0; i < count; i++) {
      if (sorted[i] == sorted[i + 1] || sorted[i + 1] > values.length()) {
        throw UndecodableVariant.damaged("with an object whose offsets contradict each other");
      }
    }
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long end = sorted[Arrays.binarySearch(sorted, starts[i]) + 1];
      VariantBytes value = values.slice(starts[i], end - starts[i]);
      String key = keys.key(ids.unsigned((long) i * idWidth, idWidth));
      members.add(new Member(key, () -> append(value, depth + 1)));
    }
    return members;
  }

  /** Sorts the keys, so that the text depends neither on the writer nor on what it shredded. */
  void appendObject(List<Member> members) {
    members.sort(BY_KEY);
    json.append('{');
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      if (i > 0 && member.key().equals(members.get(i - 1).key())) {
        throw UndecodableVariant.damaged(
            "with the key " + DataErrors.quote(member.key()) + " twice in one object");
      }
      appendQuoted(member.key(), json.append(i == 0 ? "" : ","));
      json.append(':');
      member.writeValue().run();
    }
    json.append('}');
  }

  private void appendArray(VariantBytes array, int header, int depth) {
    checkDepth(depth);
    int width = (header & 3) + 1;
    int countWidth = (header & 4) == 0 ? 1 : Integer.BYTES;
    long count = array.unsigned(1, countWidth);
    VariantBytes offsets = array.slice(1L + countWidth, (count + 1) * width);
    long valuesAt = 1L + countWidth + offsets.length();
    json.append('[');
    for (long i = 0; i < count; i++) {
      long start = offsets.unsigned(i * width, width);
      long end = offsets.unsigned((i + 1) * width, width);
      json.append(i == 0 ? "" : ",");
      append(array.slice(valuesAt + start, end - start), depth + 1);
    }
    json.append(']');
  }

  private void checkDepth(int depth) {
    if (depth >= maxDepth) {
      throw UndecodableVariant.unsupported(
          "that is nested more than %s deep; raise %s, which may be up to 1000"
              .formatted(maxDepth, Limits.MAX_NESTING_DEPTH.key()));
    }
  }
}
