package io.esqlfed.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Turns times on a zone's clocks into instants, as Spark does: a time that the clocks showed twice
 * is the earlier one, and a time that they skipped moves forward. An instance serves one thread.
 */
public final class LocalTimes {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final ZoneRules rules;

  // The offset that was looked up last, and the local seconds for which it holds.
  private long offsetMicros;
  private long from = Long.MAX_VALUE;
  private long until;

  public LocalTimes(ZoneId zone) {
    rules = zone.getRules();
  }

  /** Both count microseconds since 1970. */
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
      // A skipped time has the offset of the period before, so it says nothing of other times.
      from = Long.MAX_VALUE;
    }
  }

  private static long firstLocalSecondAfter(ZoneOffsetTransition change) {
    return change.toEpochSecond()
        + Math.max(
            change.getOffsetBefore().getTotalSeconds(), change.getOffsetAfter().getTotalSeconds());
  }
}
