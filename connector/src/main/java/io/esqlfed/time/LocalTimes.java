package io.esqlfed.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Converts local times to instants as Spark does: a repeated time is the earlier instant, and a
 * skipped time moves forward. An instance is not thread-safe.
 */
public final class LocalTimes {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final ZoneRules rules;

  // These cache the last offset, and the range of local seconds for which it holds.
  private long offsetMicros;
  private long from = Long.MAX_VALUE;
  private long until;

  public LocalTimes(ZoneId zone) {
    rules = zone.getRules();
  }

  /** The argument and the result both count microseconds since 1970. */
  public long toInstant(long localMicros) {
    long second = Math.floorDiv(localMicros, MICROS_PER_SECOND);
    if (second < from || second >= until) {
      lookUp(second);
    }
    return localMicros - offsetMicros;
  }

  private void lookUp(long second) {
    // In a gap and in an overlap alike, this gives the offset before the change.
    ZoneOffset offset = rules.getOffset(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC));
    offsetMicros = offset.getTotalSeconds() * MICROS_PER_SECOND;
    Instant instant = Instant.ofEpochSecond(second - offset.getTotalSeconds());
    ZoneOffsetTransition previous = rules.previousTransition(instant.plusSeconds(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    from = previous == null ? Long.MIN_VALUE : firstLocalSecondAfter(previous);
    until = next == null ? Long.MAX_VALUE : firstLocalSecondAfter(next);
    if (second < from) {
      // A skipped time has the offset of the period before it, so that offset is not cached.
      from = Long.MAX_VALUE;
    }
  }

  private static long firstLocalSecondAfter(ZoneOffsetTransition change) {
    return change.toEpochSecond()
        + Math.max(
            change.getOffsetBefore().getTotalSeconds(), change.getOffsetAfter().getTotalSeconds());
  }
}
