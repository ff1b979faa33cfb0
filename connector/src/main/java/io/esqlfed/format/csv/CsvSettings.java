package io.esqlfed.format.csv;

import io.esqlfed.dataset.CsvCharacters;
import io.esqlfed.dataset.CsvMode;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.MultiValueSyntax;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.infer.CandidateTypes;
import io.esqlfed.format.text.Encoding;
import io.esqlfed.format.text.SingleByteCharset;
import io.esqlfed.setting.Format;
import io.esqlfed.time.DateFormat;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Holds a dataset's CSV settings, and says which of them are left to detection. */
final class CsvSettings {
  /** This has the configured characters, and the format's defaults for the rest. */
  final Dialect dialect;

  final boolean detectsDelimiter;
  final boolean detectsQuotes;
  final boolean detectsBackslash;
  final boolean detectsTitles;

  final boolean detectsSpaces;

  /** When {@code comment} is unset, lines that start with two slashes may be comments. */
  final boolean slashComments;

  /** If true, lines that start with {@code #} at the top of a file may be comments. */
  final boolean hashComments;

  final boolean hasHeader;
  final boolean checksHeader;
  final boolean hasUnitsRow;
  final boolean checksUnitsRow;
  final int skipFooter;
  final boolean checksTotal;
  final boolean keepsBlankLines;

  /** If true, an undeclared name in the place of a missing declared one is an error. */
  final boolean isPositional;

  /** If true, every field of a headerless file has a name, even past the declared ones. */
  final boolean namesSurplusFields;

  /** If true, a headerless row must have exactly the declared fields, as in Spark. */
  final boolean requiresDeclaredWidth;

  final int skipRows;
  final boolean padsShortRows;
  final boolean keepsMalformedFields;
  final boolean skipsEmptyRows;
  final boolean detectsEmptyRows;
  final boolean infersTypes;
  final boolean isFullyDeclared;
  final boolean refusesRepeatedNames;
  final boolean refusesForeignHeaders;
  final long maxFieldSize;
  final long probeWindow;
  final String columnPrefix;
  final Encoding encoding;
  final TextRules rules;
  final @Nullable Character decimalSeparator;
  final @Nullable DateFormat datetimeFormat;

  /** Files with these headers are known to use backslash escapes. Null means all files. */
  private final @Nullable Set<List<String>> escapedHeaders;

  /** With {@code expectsEscapes}, backslash escapes are assumed unless a head disproves them. */
  CsvSettings(DatasetDefinition definition, Format format, boolean expectsEscapes) {
    escapedHeaders = expectsEscapes ? null : definition.mappings().escapedHeaders();
    dialect = dialect(definition, format);
    boolean openQuoting = !definition.isSet(Settings.MODE) && !definition.isSet(Settings.ESCAPE);
    detectsDelimiter = !definition.isSet(Settings.DELIMITER);
    detectsQuotes =
        openQuoting
            && !dialect.quotes()
            && !definition.isSet(Settings.QUOTE)
            && dialect.delimiter() != '"';
    detectsBackslash = openQuoting && dialect.delimiter() != '\\' && dialect.quote() != '\\';
    hasHeader = definition.get(Settings.HEADER_ROW);
    detectsTitles = hasHeader && !definition.isSet(Settings.SKIP_ROWS);
    slashComments = !definition.isSet(Settings.COMMENT);
    hashComments = definition.find(Settings.COMMENT).orElse("#").equals("#");
    checksHeader = !definition.isSet(Settings.HEADER_ROW);
    hasUnitsRow = definition.get(Settings.UNITS_ROW);
    checksUnitsRow = !definition.isSet(Settings.UNITS_ROW);
    detectsSpaces = !definition.isSet(Settings.TRIM_SPACES);
    skipRows = definition.get(Settings.SKIP_ROWS);
    skipFooter = definition.get(Settings.SKIP_FOOTER);
    checksTotal = !definition.find(Settings.SKIP_FOOTER).equals(Optional.of(0));
    keepsBlankLines = !definition.find(Settings.SKIP_EMPTY_ROWS).orElse(false);
    isPositional = definition.mappings().positional() && !definition.rescues();
    namesSurplusFields = definition.refusesUndeclaredFields() || definition.rescues();
    requiresDeclaredWidth =
        definition.get(Settings.ERROR_MODE) == ErrorMode.PERMISSIVE && !namesSurplusFields;
    keepsMalformedFields = definition.followsSparksPermissive();
    padsShortRows = definition.get(Settings.PAD_SHORT_ROWS);
    skipsEmptyRows = definition.get(Settings.SKIP_EMPTY_ROWS);
    detectsEmptyRows = !definition.isSet(Settings.SKIP_EMPTY_ROWS);
    infersTypes = definition.get(Settings.INFER_TYPES);
    isFullyDeclared = !definition.mappings().dynamic();
    refusesRepeatedNames = definition.schemaResolution() != SchemaResolution.UNION_BY_NAME;
    refusesForeignHeaders =
        !refusesRepeatedNames && !isFullyDeclared && !definition.isSet(Settings.SCHEMA_RESOLUTION);
    long fieldSize = definition.get(Settings.MAX_FIELD_SIZE);
    maxFieldSize = fieldSize == 0 ? Long.MAX_VALUE : fieldSize;
    probeWindow = definition.get(Settings.SPLIT_PROBE_WINDOW);
    columnPrefix = definition.get(Settings.COLUMN_PREFIX);
    encoding = encoding(definition);
    rules =
        TextRules.of(
            definition.get(Settings.TRIM_SPACES),
            definition.find(Settings.NULL_VALUE).orElse(List.of()),
            definition.find(Settings.NULL_IF_EMPTY).orElse(!definition.isSet(Settings.NULL_VALUE)));
    decimalSeparator = definition.find(Settings.DECIMAL_SEPARATOR).orElse(null);
    datetimeFormat = definition.find(Settings.DATETIME_FORMAT).orElse(null);
  }

  /** Returns whether a file with that header is known to use backslash escapes. */
  boolean knowsEscapes(Supplier<List<String>> header) {
    return escapedHeaders == null
        || (!escapedHeaders.isEmpty() && escapedHeaders.contains(header.get()));
  }

  CandidateTypes candidates(Dialect file, LongFunction<String> describer) {
    return CandidateTypes.ofCsv(
        file.delimiter(), decimalSeparator, datetimeFormat, rules.nullWords(), describer);
  }

  private static Dialect dialect(DatasetDefinition definition, Format format) {
    var set = CsvCharacters.of(definition.settings(), format);
    return new Dialect(
        set.delimiter().orElseThrow(),
        character(set.quote()),
        character(set.escape()),
        switch (definition.find(Settings.MODE).orElse(CsvMode.QUOTED)) {
          case ESCAPED -> Dialect.Escapes.CONTROLS;
          case SPARK -> Dialect.Escapes.QUOTES;
          case QUOTED, PLAIN -> Dialect.Escapes.ANY;
        },
        definition.find(Settings.COMMENT).orElse(""),
        definition.get(Settings.MULTI_VALUE_SYNTAX) == MultiValueSyntax.BRACKETS,
        definition.spansLines());
  }

  /** Settings are compared with the text as UTF-8, so a non-ASCII one forces transcoding. */
  private static Encoding encoding(DatasetDefinition definition) {
    Charset charset = definition.get(Settings.ENCODING);
    boolean allAscii =
        Stream.concat(
                Stream.of(Settings.COMMENT, Settings.DATETIME_FORMAT)
                    .flatMap(setting -> definition.find(setting).stream().map(Object::toString)),
                definition.find(Settings.NULL_VALUE).stream().flatMap(List::stream))
            .allMatch(StringUtils::isAsciiPrintable);
    return new Encoding(charset, allAscii ? SingleByteCharset.of(charset).orElse(null) : null);
  }

  private static int character(Optional<Character> set) {
    return set.isPresent() ? set.get() : Dialect.NONE;
  }
}
