package io.esqlfed.format.csv;

import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Classifies the lines that start with {@code #} at the top of a file. Most are comments.
 *
 * @param below holds the records below the comments
 * @param lastComment is null if there are no comments
 * @param count is the number of comments
 * @param fieldsLine is the {@code #Fields} line of a W3C log, which names the columns
 * @param doubtful is a line that could be either the header or a comment
 */
record HashLines(
    HeadRecords below,
    @Nullable HeadRecord lastComment,
    int count,
    @Nullable HeadRecord fieldsLine,
    @Nullable HeadRecord doubtful) {
  private static final Pattern FIELDS_TAG = Pattern.compile("#(?:Fields:|fields\\t)\\s*");

  static HashLines read(
      TextBuffer buffer, CsvSettings settings, Framing framing, int start, long line) {
    var cursor = new HeadCursor(buffer, framing, settings.maxFieldSize, start, line);
    List<HeadRecord> lines = new ArrayList<>();
    HeadRecord next;
    while (settings.hashComments && (next = cursor.nextHashLine(start + TextBuffer.HEAD)) != null) {
      lines.add(next);
    }
    IntFunction<HashLines> withComments =
        count -> {
          HeadRecord last = count == 0 ? null : lines.get(count - 1);
          int from = last == null ? start : last.end() + 1;
          var below =
              new HeadRecords(
                  buffer, settings, framing, from, last == null ? line : last.nextLine());
          return new HashLines(below, last, count, null, null);
        };
    HashLines all = withComments.apply(lines.size());
    if (lines.isEmpty()) {
      return all;
    }
    Optional<HeadRecord> fieldsLine = lines.stream().filter(all::namesColumns).findFirst();
    if (fieldsLine.isPresent() || !settings.slashComments) {
      return new HashLines(all.below, all.lastComment, all.count, fieldsLine.orElse(null), null);
    }
    int comments = lines.size();
    while (comments > 0 && all.mayBeRecord(lines.get(comments - 1))) {
      comments--;
    }
    if (comments == lines.size()) {
      return all;
    }
    HeadRecord first = lines.get(comments);
    return switch (all.kindBelow(first)) {
      case VALUES -> withComments.apply(comments);
      case NAMES -> all;
      case UNCLEAR -> new HashLines(all.below, all.lastComment, all.count, null, first);
    };
  }

  /** Returns the names on a {@code #Fields} line, or an empty list for any other line. */
  List<String> fieldNames(HeadRecord line) {
    String text = below.buffer.text(line.start(), line.end());
    Matcher tag = FIELDS_TAG.matcher(text);
    return tag.lookingAt()
        ? List.of(StringUtils.split(text.substring(tag.end()), " \t" + below.dialect.delimiter()))
        : List.of();
  }

  private boolean namesColumns(HeadRecord line) {
    int names = fieldNames(line).size();
    HeadRecord row = below.get(0);
    return below.settings.hasHeader
        && names > 0
        && (row == null || !below.texts(row).equals(fieldNames(line)))
        // If only some # lines are comments, a line of prose may start with that tag too.
        && (row == null || row.fields() == names || !below.settings.slashComments);
  }

  /** Returns whether a line is shaped like the records below it, or there are none. */
  private boolean mayBeRecord(HeadRecord line) {
    HeadRecord next = below.get(0);
    String text = below.buffer.text(line.start(), line.end());
    if (line.fault() != null) {
      return false;
    } else if (line.lastFilled() == 0) {
      return (next == null || next.fields() == 1) && !text.contains(" ");
    }
    return next == null
        || line.fields() == next.fields()
        || isNumberSign(line)
        || startsWithHash(next)
        || (!below.settings.hasHeader && !text.startsWith("# "));
  }

  /** Classifies the first record below. If it holds values, the line belongs to the table. */
  private RecordKind kindBelow(HeadRecord line) {
    HeadRecord next = below.get(0);
    if (next == null || !below.settings.hasHeader || isNumberSign(line) || startsWithHash(next)) {
      return RecordKind.VALUES;
    }
    RecordKind kind = RecordKind.of(below, next, below.from(1));
    boolean isName = line.fields() > 1 && !below.texts(line).get(0).contains(" ");
    return kind == RecordKind.UNCLEAR && isName ? RecordKind.VALUES : kind;
  }

  /** Returns whether the first cell is "#", a common name for a column of row numbers. */
  private boolean isNumberSign(HeadRecord line) {
    return below.texts(line).get(0).equals("#");
  }

  /** Such a record is below the # lines only when they fill the whole head. */
  private boolean startsWithHash(HeadRecord record) {
    return below.buffer.bytes()[record.start()] == '#';
  }
}
