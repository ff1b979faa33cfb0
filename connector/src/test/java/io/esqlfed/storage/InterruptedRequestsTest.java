package io.esqlfed.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class InterruptedRequestsTest {
  @Test
  void anInterruptedCallerInterruptsItsWorkers() {
    Thread caller = Thread.currentThread();
    var started = new CompletableFuture<Boolean>();
    var interrupted = new CompletableFuture<Boolean>();

    assertThatThrownBy(
            () ->
                Requests.map(
                    List.of(1, 2),
                    2,
                    item -> {
                      if (Thread.currentThread().equals(caller)) {
                        started.join();
                        caller.interrupt();
                        return item;
                      }
                      try {
                        started.complete(true);
                        new CountDownLatch(1).await();
                      } catch (InterruptedException e) {
                        interrupted.complete(true);
                      }
                      return item;
                    }))
        .hasMessageContaining("Interrupted");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(interrupted).succeedsWithin(Duration.ofSeconds(30));
  }
}
