package io.esqlfed.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Holds a parser's result as a value that tests can compare. */
record ParsedText(Instant instant, boolean isTruncated, ParsedTimestamp.Precision kind) {
  static ParsedText at(Instant exact, ParsedTimestamp.Precision kind) {
    Instant micros = exact.truncatedTo(ChronoUnit.MICROS);
    return new ParsedText(micros, !micros.equals(exact), kind);
  }

  /** Parses the text between digits, so that a read past either end changes the result. */
  static Optional<ParsedText> of(TimestampParser parser, String text) {
    byte[] bytes = ("11" + text + "11").getBytes(UTF_8);
    var timestamp = new ParsedTimestamp();
    if (!parser.parse(bytes, 2, bytes.length - 2, timestamp)) {
      return Optional.empty();
    }
    Instant instant = Instant.EPOCH.plus(Duration.of(timestamp.micros(), ChronoUnit.MICROS));
    return Optional.of(new ParsedText(instant, timestamp.wasTruncated(), timestamp.precision()));
  }
}
