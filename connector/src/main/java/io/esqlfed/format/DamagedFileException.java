package io.esqlfed.format;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;

/** Reports damage whose end cannot be found, so that nothing after it in the file can be read. */
public final class DamagedFileException extends EsqlfedException {
  private static final long serialVersionUID = 1L;

  private final String problem;

  /** The problem names the file, and is one or more whole sentences. */
  public DamagedFileException(String problem) {
    super(
        problem
            + " No error_mode can skip this, but damaged_files can leave out the rest of the file.");
    this.problem = problem;
  }

  public String problem() {
    return problem;
  }

  public Warning toWarning() {
    return new Warning("damaged_file", problem + " The rest of the file was left out.");
  }
}
