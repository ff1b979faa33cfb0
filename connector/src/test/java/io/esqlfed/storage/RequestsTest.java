package io.esqlfed.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RequestsTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 200).boxed().toList();

  @Test
  void runsAsManyAtOnceAsAllowedAndKeepsTheOrder() {
    var running = new AtomicInteger();
    var most = new AtomicInteger();
    var allStarted = new CompletableFuture<Boolean>().orTimeout(1, TimeUnit.MINUTES);

    List<Integer> results =
        Requests.map(
            ITEMS,
            4,
            item -> {
              if (most.accumulateAndGet(running.incrementAndGet(), Math::max) == 4) {
                allStarted.complete(true);
              }
              allStarted.join();
              running.decrementAndGet();
              return item;
            });

    assertThat(results).isEqualTo(ITEMS);
    assertThat(most).hasValue(4);
  }

  @Test
  void runsEveryItemAtOnceWhenTheLimitAllows() {
    var started = new AtomicInteger();
    var allStarted = new CompletableFuture<Boolean>().orTimeout(1, TimeUnit.MINUTES);

    List<Boolean> metTheOthers =
        Requests.map(
            ITEMS.subList(0, 32),
            32,
            item -> {
              if (started.incrementAndGet() == 32) {
                allStarted.complete(true);
              }
              return allStarted.join();
            });

    assertThat(metTheOthers).hasSize(32).containsOnly(true);
  }

  @Test
  void throwsTheEarliestFailure() {
    Function<Integer, Integer> failsFromFifty =
        item -> {
          if (item >= 50) {
            throw new EsqlfedException("item " + item);
          }
          return item;
        };

    assertThatThrownBy(() -> Requests.map(ITEMS, 8, failsFromFifty))
        .isInstanceOf(EsqlfedException.class)
        .hasMessage("item 50");
  }
}
