package io.esqlfed.catalog;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Starts several threads at the same time. */
public final class AtOnce {
  private AtOnce() {}

  /** Gives each thread its number, waits for all, and returns what they threw. */
  public static List<Throwable> failures(int threads, IntConsumer work) {
    Phaser start = new Phaser(threads);
    List<CompletableFuture<Throwable>> outcomes =
        IntStream.range(0, threads)
            .mapToObj(
                number ->
                    CompletableFuture.runAsync(
                            () -> {
                              start.arriveAndAwaitAdvance();
                              work.accept(number);
                            },
                            task -> new Thread(task).start())
                        .handle((done, failure) -> failure == null ? null : failure.getCause()))
            .toList();
    return outcomes.stream().map(CompletableFuture::join).filter(Objects::nonNull).toList();
  }
}
