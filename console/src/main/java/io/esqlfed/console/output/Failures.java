package io.esqlfed.console.output;

import io.esqlfed.EsqlfedException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/** Finds the message for a user among a failure's wrappers, plans and stack traces. */
public final class Failures {
  private static final Pattern STACK_TRACE = Pattern.compile("\\R\\s+at \\S+\\(.*", Pattern.DOTALL);

  private Failures() {}

  public static String message(Throwable failure) {
    List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
    if (chain.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
      return "Out of memory, with a heap of %,d MB. Give it more, as in ESQLFED_JAVA_OPTS=-Xmx8g, or on a cluster with Spark's settings"
          .formatted(Runtime.getRuntime().maxMemory() >> 20);
    }
    // Our outermost exception has the most context. Spark's outer ones only say that a job failed.
    Throwable cause =
        chain.stream()
            .filter(EsqlfedException.class::isInstance)
            .findFirst()
            .or(() -> chain.stream().filter(Failures::isSparkError).reduce((outer, inner) -> inner))
            .orElseGet(() -> chain.get(chain.size() - 1));
    return STACK_TRACE.matcher(text(cause)).replaceFirst("").strip();
  }

  /** Returns false for the wrapper of a task's failure, which has no error class. */
  @SuppressWarnings("deprecation") // Its successor is not in Spark 3.5.
  private static boolean isSparkError(Throwable failure) {
    return failure instanceof SparkThrowable spark && spark.getErrorClass() != null;
  }

  private static String text(Throwable failure) {
    if (failure instanceof AnalysisException analysis) {
      return analysis.getSimpleMessage();
    }
    // A message such as that of NoSuchFileException makes sense only with the class name.
    boolean hasFullMessage =
        failure instanceof EsqlfedException
            || failure instanceof SparkThrowable
            || failure.getClass() == RuntimeException.class;
    return hasFullMessage
        ? String.valueOf(failure.getMessage())
        : ExceptionUtils.getMessage(failure);
  }
}
