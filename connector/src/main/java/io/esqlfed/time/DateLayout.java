package io.esqlfed.time;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.time.ParsedTimestamp.Precision;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Parses a date from bytes by a list of elements, with no allocation and no backtracking. */
final class DateLayout implements TimestampParser {
  enum Part {
    YEAR,
    MONTH,
    DAY,
    DAY_OF_YEAR,
    WEEK,
    WEEKDAY,
    HOUR,
    MINUTE,
    SECOND,
    FRACTION,
    /** This reads three English letters, in any case. */
    MONTH_NAME,
    /** This reads +01, +0100 or +01:00, as the widths allow, or Z if that is the symbol. */
    OFFSET,
    LITERAL,
    /** This reads a point or a comma. */
    DECIMAL_MARK,
    /** This skips the next {@code max} elements unless the text can start them. */
    OPTIONAL
  }

  /** Reads a part that is from {@code min} to {@code max} bytes wide. */
  record Element(Part part, int min, int max, char symbol) {
    static Element of(Part part, int min, int max) {
      return new Element(part, min, max, '\0');
    }

    static Element literal(char symbol) {
      return new Element(Part.LITERAL, 1, 1, symbol);
    }

    static Element offset(int min, int max, boolean takesZ) {
      return new Element(Part.OFFSET, min, max, takesZ ? 'Z' : '+');
    }

    /** Returns false only when the element cannot match text that starts with this byte. */
    private boolean mayStartWith(byte b) {
      return switch (part) {
        case LITERAL -> b == symbol;
        case DECIMAL_MARK -> b == '.' || b == ',';
        case OFFSET -> b == '+' || b == '-' || b == symbol;
        default -> true;
      };
    }
  }

  private static final int ABSENT = Integer.MIN_VALUE;
  private static final int MAX_OFFSET_MINUTES = 18 * 60;
  private static final byte[] MONTH_NAMES =
      "janfebmaraprmayjunjulaugsepoctnovdec".getBytes(US_ASCII);
  private static final int[] NANOS_PER_UNIT = {
    1_000_000_000, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1
  };

  private final Element[] elements;
  private final boolean isWeekDate;

  DateLayout(List<Element> elements, boolean isWeekDate) {
    this.elements = elements.toArray(Element[]::new);
    this.isWeekDate = isWeekDate;
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out) {
    int year = 1970;
    int monthOrWeek = 1;
    int day = 1;
    int dayOfYear = ABSENT;
    int hour = ABSENT;
    int minute = 0;
    int second = 0;
    int nanos = 0;
    int offset = ABSENT;
    int at = start;
    for (int i = 0; i < elements.length; i++) {
      Element element = elements[i];
      if (element.part == Part.OPTIONAL) {
        i += at < end && elements[i + 1].mayStartWith(bytes[at]) ? 0 : element.max;
        continue;
      }
      int width = width(element, bytes, at, end);
      if (width == 0) {
        return false;
      }
      switch (element.part) {
        case YEAR -> year = number(bytes, at, width);
        case MONTH, WEEK -> monthOrWeek = number(bytes, at, width);
        case MONTH_NAME -> monthOrWeek = monthNamed(bytes, at);
        case DAY, WEEKDAY -> day = number(bytes, at, width);
        case DAY_OF_YEAR -> dayOfYear = number(bytes, at, width);
        case HOUR -> hour = number(bytes, at, width);
        case MINUTE -> minute = number(bytes, at, width);
        case SECOND -> second = number(bytes, at, width);
        case FRACTION -> nanos = number(bytes, at, width) * NANOS_PER_UNIT[width];
        case OFFSET -> offset = offsetMinutes(bytes, at, width);
        case LITERAL, DECIMAL_MARK, OPTIONAL -> {}
      }
      at += width;
    }

    long epochDay = epochDay(year, monthOrWeek, day, dayOfYear);
    if (at != end || epochDay == EpochDays.NO_SUCH_DAY || hour > 23 || minute > 59 || second > 59) {
      return false;
    }
    long minutes = hour == ABSENT ? 0 : hour * 60L + minute;
    Precision precision = hour == ABSENT ? Precision.DATE : Precision.LOCAL_TIME;
    if (offset != ABSENT) {
      if (Math.abs(offset) > MAX_OFFSET_MINUTES) {
        return false;
      }
      minutes -= offset;
      precision = Precision.ZONED_TIME;
    }
    long micros = (minutes * 60 + second) * 1_000_000 + nanos / 1000;
    out.set(epochDay * ParsedTimestamp.MICROS_PER_DAY + micros, nanos % 1000 != 0, precision);
    return true;
  }

  private long epochDay(int year, int monthOrWeek, int day, int dayOfYear) {
    if (dayOfYear != ABSENT) {
      return EpochDays.ofOrdinalDate(year, dayOfYear);
    }
    return isWeekDate
        ? EpochDays.ofWeekDate(year, monthOrWeek, day)
        : EpochDays.ofDate(year, monthOrWeek, day);
  }

  /** Returns how many bytes the element matches at this position, or zero for no match. */
  private static int width(Element element, byte[] bytes, int at, int end) {
    if (at == end || !element.mayStartWith(bytes[at])) {
      return 0;
    }
    if (element.part == Part.OFFSET && bytes[at] == 'Z') {
      return 1;
    }
    int limit = Math.min(end, at + element.max);
    int width =
        switch (element.part) {
          case LITERAL, DECIMAL_MARK, MONTH_NAME -> limit - at;
          case OFFSET -> offsetWidth(bytes, at, limit);
          default -> digits(bytes, at, limit);
        };
    return width < element.min ? 0 : width;
  }

  private static int offsetWidth(byte[] bytes, int at, int limit) {
    int digits = digits(bytes, at + 1, limit);
    if (digits == 2 && at + 3 < limit && bytes[at + 3] == ':') {
      return digits(bytes, at + 4, limit) == 2 ? 6 : 0;
    }
    return digits == 2 || digits == 4 ? digits + 1 : 0;
  }

  /** Minutes past 59 give an offset that is out of range. */
  private static int offsetMinutes(byte[] bytes, int at, int width) {
    if (width == 1) {
      return 0;
    }
    int minutes = width == 3 ? 0 : number(bytes, at + width - 2, 2);
    int total = minutes > 59 ? Integer.MAX_VALUE : number(bytes, at + 1, 2) * 60 + minutes;
    return bytes[at] == '-' ? -total : total;
  }

  private static int digits(byte[] bytes, int start, int limit) {
    return Ascii.skipDigits(bytes, start, limit) - start;
  }

  private static int number(byte[] bytes, int start, int width) {
    return Ascii.digits(bytes, start, start + width);
  }

  /** Returns zero for no month. Setting bit 5 lower-cases letters and makes no new ones. */
  private static int monthNamed(byte[] bytes, int at) {
    for (int name = 0; name < MONTH_NAMES.length; name += 3) {
      if ((bytes[at] | 0x20) == MONTH_NAMES[name]
          && (bytes[at + 1] | 0x20) == MONTH_NAMES[name + 1]
          && (bytes[at + 2] | 0x20) == MONTH_NAMES[name + 2]) {
        return name / 3 + 1;
      }
    }
    return 0;
  }

  static final class LayoutBuilder {
    private final List<Element> elements = new ArrayList<>();
    private final Deque<Integer> open = new ArrayDeque<>();

    void add(Element element) {
      elements.add(element);
    }

    void startOptional() {
      open.push(elements.size());
      elements.add(Element.of(Part.OPTIONAL, 0, 0));
    }

    void endOptional() {
      int start = open.pop();
      elements.set(start, Element.of(Part.OPTIONAL, 0, elements.size() - start - 1));
    }

    DateLayout build(boolean isWeekDate) {
      return new DateLayout(elements, isWeekDate);
    }
  }
}
