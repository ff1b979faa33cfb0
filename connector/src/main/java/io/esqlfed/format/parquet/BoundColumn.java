package io.esqlfed.format.parquet;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.format.parquet.convert.Conversion;
import io.esqlfed.format.parquet.convert.Conversion.Risk;
import io.esqlfed.format.parquet.convert.Conversions;
import io.esqlfed.format.parquet.convert.TypeFit;
import io.esqlfed.format.parquet.convert.ValueText;
import io.esqlfed.format.parquet.footer.Footer;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.RowGroup;
import io.esqlfed.format.parquet.footer.Writer;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.io.IOException;
import java.util.Optional;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** Pairs a column with its field, and decides how the field's values are read in the open file. */
final class BoundColumn {
  /** Doubles hold every integer up to this. */
  private static final long MAX_EXACT_DOUBLE = 1L << 53;

  enum Treatment {
    CONVERTED,
    /** The type does not fit, but the field has no values, so the column is null. */
    EMPTY,
    /** The type does not fit the first file's, so the column is null. */
    NULLED,
    /** The type does not fit, and each value is an error. */
    BAD_VALUES,
    /** The type does not fit the declared one, and each row is an error, even a null one. */
    BAD_ROWS
  }

  private final Column column;

  private final ParquetField field;
  private final Writer writer;
  private final DatasetDefinition definition;
  private final boolean fits;
  private final Conversion conversion;
  private final boolean isDirect;
  private @Nullable Footer footer;
  private Treatment treatment = Treatment.CONVERTED;

  /** The type is the column's, without any nested fields that the query prunes. */
  BoundColumn(
      Column column,
      DataType type,
      ParquetField stored,
      Writer writer,
      NameMatching names,
      DatasetDefinition definition) {
    // A stored type cannot widen, so it takes each number that fits, as a declared one does.
    boolean isFixedNumber =
        definition.isSet(Settings.SCHEMA_LOCATION)
            && innermost(column.type()) instanceof NumericType
            && innermost(stored.type()) instanceof NumericType;
    Column target =
        isFixedNumber && !column.isDeclared() ? column.withOrigin(Column.Origin.DECLARED) : column;
    this.column = column;
    this.writer = writer;
    this.definition = definition;
    fits = TypeFit.fits(stored.type(), target, names, !definition.refusesMissedFields());
    var conversions = new Conversions(target, writer, names);
    field = fits ? conversions.narrow(stored, type) : stored;
    isDirect = fits && conversions.isDirect(field, type);
    conversion =
        fits
            ? conversions.between(field, type)
            : Conversion.refusing(
                (column.isParent() ? "a struct" : column.type().catalogString())
                    + ", but this file stores "
                    + field.type().catalogString());
  }

  @SuppressWarnings("ReferenceEquality") // Each opening of a file reads a footer of its own.
  void openFile(Footer next) throws IOException {
    if (footer != next) {
      treatment = treatmentIn(next);
      footer = next;
    }
  }

  private Treatment treatmentIn(Footer file) throws IOException {
    boolean nullsMismatch =
        !column.isDeclared()
            && !definition.rescues()
            && definition.schemaResolution() == SchemaResolution.FIRST_FILE_WINS
            && definition.get(Settings.NULL_MISMATCHED_COLUMNS);
    if (fits && !(nullsMismatch && mayRound(file))) {
      return Treatment.CONVERTED;
    } else if (!Presence.mayHoldValue(field, file.rowGroups())) {
      return Treatment.EMPTY;
    } else if (nullsMismatch) {
      return Treatment.NULLED;
    }
    return column.isDeclared() && !definition.keepsRowOfBadValue()
        ? Treatment.BAD_ROWS
        : Treatment.BAD_VALUES;
  }

  /** Returns whether longs are read as doubles, with no statistics to show that all are exact. */
  private boolean mayRound(Footer file) throws IOException {
    if (!(innermost(field.type()) instanceof LongType
        && innermost(column.type()) instanceof DoubleType)) {
      return false;
    }
    if (!(field instanceof ParquetField.Leaf leaf && column.type() instanceof DoubleType)) {
      return true;
    }
    for (RowGroup group : file.rowGroups()) {
      ValueRange range = new Bounds(this).of(group.chunk(leaf).statistics(), group.rows()).range();
      boolean isSmall =
          range.min() instanceof Double min
              && range.max() instanceof Double max
              && Math.max(-min, max) <= MAX_EXACT_DOUBLE;
      if (range.mayHoldValue() && !isSmall) {
        return true;
      }
    }
    return false;
  }

  private static DataType innermost(DataType type) {
    return type instanceof ArrayType array ? innermost(array.elementType()) : type;
  }

  Column column() {
    return column;
  }

  /** Returns the file's field, without the nested fields that the column does not need. */
  ParquetField field() {
    return field;
  }

  Treatment treatment() {
    return treatment;
  }

  Conversion conversion() {
    return conversion;
  }

  /** Returns whether the field can be decoded straight into the column's vector. */
  boolean isDirect() {
    return isDirect;
  }

  /** Returns whether the column is null for the whole file, with no need to read it. */
  boolean isNull() {
    return treatment == Treatment.EMPTY || treatment == Treatment.NULLED;
  }

  boolean canFail() {
    return !isNull() && conversion.risk() != Risk.NONE;
  }

  /** Returns the field if it is a scalar whose statistics apply to the column. */
  Optional<ParquetField.Leaf> describedLeaf() {
    return treatment == Treatment.CONVERTED
            && field instanceof ParquetField.Leaf leaf
            && !(column.type() instanceof ArrayType)
        ? Optional.of(leaf)
        : Optional.empty();
  }

  ValueText newText() {
    return new ValueText(field, writer);
  }
}
