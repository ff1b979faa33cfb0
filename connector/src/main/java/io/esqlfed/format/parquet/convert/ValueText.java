package io.esqlfed.format.parquet.convert;

import static io.esqlfed.format.JsonStrings.appendQuoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.esqlfed.dataset.RebaseMode;
import io.esqlfed.format.parquet.footer.LeafType;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.Writer;
import io.esqlfed.format.vector.MapVector;
import io.esqlfed.format.vector.RepeatedVector;
import io.esqlfed.format.vector.Vector;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/** Formats stored values as text, with times in ISO 8601 and nested values as JSON. */
public final class ValueText {
  private final ParquetField field;
  private final List<ValueText> children;
  private final Conversion decoding;
  private final Vector decoded;
  private final @Nullable VariantText variant;

  /** A value must pass these decodings, of this leaf or those below it, to be read as text. */
  private final List<Conversion> checks;

  public ValueText(ParquetField field, Writer writer) {
    this.field = field;
    children = field.children().stream().map(child -> new ValueText(child, writer)).toList();
    if (field instanceof ParquetField.Leaf leaf) {
      LeafType stored = leaf.stored();
      // The message that refuses an old date has to show it.
      boolean rejectsAncient = stored.rebase() == RebaseMode.EXCEPTION;
      decoding = Decodings.of(rejectsAncient ? stored.withoutRebase() : stored, writer, true);
      boolean mayLackText = rejectsAncient || stored.meaning() == LeafType.Meaning.TIME;
      checks = mayLackText ? List.of(Decodings.of(stored, writer, true)) : List.of();
    } else {
      decoding = Conversion.IDENTITY;
      checks = children.stream().flatMap(child -> child.checks.stream()).toList();
    }
    variant =
        field instanceof ParquetField.Variant stored ? new VariantText(stored, children) : null;
    decoded = Vector.of(field instanceof ParquetField.Leaf ? field.type() : DataTypes.NullType);
    decoded.reserve(1);
  }

  ParquetField field() {
    return field;
  }

  List<ValueText> children() {
    return children;
  }

  List<Conversion> checks() {
    return checks;
  }

  /** Returns whether a row passes the {@link #checks}. If not, its text is only for messages. */
  boolean isValid(Vector raw, int row) {
    if (checks.isEmpty() || raw.isNullAt(row)) {
      return true;
    } else if (field instanceof ParquetField.Leaf) {
      decoded.reset();
      return checks.get(0).apply(raw, row, decoded, 0);
    }
    int start = raw instanceof RepeatedVector entries ? entries.start(row) : row;
    int end = start + (raw instanceof RepeatedVector entries ? entries.length(row) : 1);
    for (int i = 0; i < children.size(); i++) {
      for (int entry = start; entry < end; entry++) {
        if (!children.get(i).isValid(raw.getChild(i), entry)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the text of a row of the field's raw vector. */
  public String of(Vector raw, int row) {
    if (raw.isNullAt(row)) {
      return "null";
    } else if (field instanceof ParquetField.Leaf leaf) {
      return ofLeaf(leaf.stored(), raw, row);
    }
    return jsonOf(raw, row);
  }

  public String jsonOf(Vector raw, int row) {
    var json = new StringBuilder();
    appendJson(raw, row, json);
    return json.toString();
  }

  private String ofLeaf(LeafType leaf, Vector raw, int row) {
    if (leaf.meaning() == LeafType.Meaning.DURATION) {
      return IntervalText.ofDuration(raw.getLong(row), leaf.scale());
    }
    decoded.reset();
    if (!decoding.apply(raw, row, decoded, 0)) {
      // Only milliseconds far outside any calendar, and times outside the day, fail to decode.
      return Long.toString(raw.getLong(row));
    }
    return TypeKind.of(leaf.type()) == TypeKind.TIMESTAMP
        ? ofTimestamp(leaf.type(), decoded.getLong(0), Decodings.belowMicros(leaf, raw, row))
        : ofScalar(leaf.type(), decoded, 0);
  }

  /** Returns the text of a value of the given Spark type, with binary in Base64. */
  static String ofScalar(DataType type, Vector in, int row) {
    return switch (TypeKind.of(type)) {
      case BOOLEAN -> Boolean.toString(in.getBoolean(row));
      case FLOATING ->
          type instanceof FloatType
              ? Float.toString(in.getFloat(row))
              : Double.toString(in.getDouble(row));
      // The scale comes from the type, because the vector may hold raw values.
      case DECIMAL ->
          new BigDecimal(Decodings.unscaled(in, row), ((DecimalType) type).scale()).toPlainString();
      case DATE -> LocalDate.ofEpochDay(in.getLong(row)).toString();
      case TIMESTAMP -> ofTimestamp(type, in.getLong(row), 0);
      case INTERVAL ->
          type instanceof YearMonthIntervalType
              ? IntervalText.ofMonths(in.getLong(row))
              : IntervalText.ofDuration(in.getLong(row), 6);
      case STRING -> new String(requireNonNull(in.getBinary(row)), UTF_8);
      case BINARY -> Base64.getEncoder().encodeToString(in.getBinary(row));
      case INTEGER, NULL, NESTED -> in.value(row).toString();
    };
  }

  static String ofTimestamp(DataType type, long micros, int belowMicros) {
    int nanos = Math.floorMod(micros, 1_000_000) * 1000 + belowMicros;
    var time = LocalDateTime.ofEpochSecond(Math.floorDiv(micros, 1_000_000), nanos, ZoneOffset.UTC);
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
        + (type instanceof TimestampType ? "Z" : "");
  }

  void appendJson(Vector raw, int row, StringBuilder json) {
    if (raw.isNullAt(row)) {
      json.append("null");
    } else if (field instanceof ParquetField.Leaf leaf) {
      String text = ofLeaf(leaf.stored(), raw, row);
      TypeKind kind = TypeKind.of(leaf.stored().type());
      boolean isFinite = kind != TypeKind.FLOATING || Double.isFinite(decoded.getDouble(0));
      if (kind == TypeKind.BOOLEAN || (kind.isNumber() && isFinite)) {
        json.append(text);
      } else {
        appendQuoted(text, json);
      }
    } else if (variant != null) {
      variant.append(raw, row, json);
    } else if (raw instanceof RepeatedVector entries) {
      appendEntries(entries, row, json);
    } else {
      json.append('{');
      for (int i = 0; i < children.size(); i++) {
        appendQuoted(field.children().get(i).name(), json.append(i == 0 ? "" : ","));
        children.get(i).appendJson(raw.getChild(i), row, json.append(':'));
      }
      json.append('}');
    }
  }

  private void appendEntries(RepeatedVector raw, int row, StringBuilder json) {
    boolean isMap = raw instanceof MapVector;
    int last = children.size() - 1;
    json.append(isMap ? '{' : '[');
    for (int i = 0; i < raw.length(row); i++) {
      json.append(i == 0 ? "" : ",");
      if (isMap) {
        appendQuoted(children.get(0).of(raw.getChild(0), raw.start(row) + i), json);
        json.append(':');
      }
      children.get(last).appendJson(raw.getChild(last), raw.start(row) + i, json);
    }
    json.append(isMap ? '}' : ']');
  }
}
