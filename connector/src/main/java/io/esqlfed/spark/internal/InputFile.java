package io.esqlfed.spark.internal;

import org.apache.spark.rdd.InputFileBlockHolder;

/** Tells Spark's {@code input_file_name} and its relatives what the current task is reading. */
public final class InputFile {
  private InputFile() {}

  public static void set(String uri, long start, long length) {
    InputFileBlockHolder.set(uri, start, length);
  }

  public static void clear() {
    InputFileBlockHolder.unset();
  }
}
