package io.esqlfed.discovery;

import io.esqlfed.Warning;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds the files that a resource matched.
 *
 * @param files has each file once, even if empty, by the resource's entries and then by path
 * @param isComplete is false when a sample stopped early or a filter skipped folders
 * @param unlisted has the folders that a sample saw but, to save requests, did not list
 */
public record Listing(
    List<StoredFile> files, List<Excluded> excluded, boolean isComplete, List<String> unlisted) {
  /** Writers routinely leave these files beside their data, so they need no warning. */
  private static final Glob ROUTINE =
      Glob.of("**/{_SUCCESS,*.crc,_started_*,_committed_*,_spark_metadata/*}");

  /** Says why files are left out, with the code of the warning and the words that end it. */
  public enum Cause {
    PATTERN("files_excluded", "were excluded by file_exclusions, such as %s by the rule %s"),
    UNCOMMITTED("files_uncommitted", "are not committed data, such as %s, which is %s"),
    TABLE_METADATA("files_excluded", "are not data, such as %s, which is %s");

    private final String code;
    private final String wording;

    Cause(String code, String wording) {
      this.code = code;
      this.wording = wording;
    }
  }

  /**
   * Describes a file that a wildcard matched but that is not read.
   *
   * @param rule is the pattern of {@code file_exclusions}, or else the reason in words
   */
  public record Excluded(StoredFile file, Cause cause, String rule) {}

  public List<Warning> warnings() {
    return summarize(out -> !ROUTINE.matches(out.file.path(), 0));
  }

  /**
   * Returns paths that stand for the files in the unlisted {@code key=value} folders, so that those
   * values count toward the keys' types. Each is the first file's path with one value replaced.
   */
  public List<StoredFile> likelyPaths() {
    List<StoredFile> likely = new ArrayList<>();
    for (String folder : unlisted) {
      int equals = folder.indexOf('=', folder.lastIndexOf('/', folder.length() - 2));
      String first = files.get(0).path();
      int rest = first.indexOf('/', equals) + 1;
      if (equals >= 0 && rest > 0 && first.regionMatches(0, folder, 0, equals + 1)) {
        likely.add(new StoredFile(folder + first.substring(rest), 0, 0));
      }
    }
    return likely;
  }

  /** Returns sentences that say why no file is left, each preceded by a space. */
  String describeExcluded() {
    List<Warning> warnings = warnings();
    return (warnings.isEmpty() ? summarize(out -> true) : warnings)
        .stream().map(warning -> " " + warning.message()).collect(Collectors.joining());
  }

  private List<Warning> summarize(Predicate<Excluded> isReported) {
    List<Excluded> reported = excluded.stream().filter(isReported).toList();
    return Stream.of(Cause.values()).flatMap(cause -> warning(cause, reported).stream()).toList();
  }

  private Optional<Warning> warning(Cause cause, List<Excluded> reported) {
    List<Excluded> alike = reported.stream().filter(out -> out.cause == cause).toList();
    String share = alike.size() + " of " + (reported.size() + files.size()) + " matching files ";
    return alike.stream()
        .findFirst()
        .map(example -> cause.wording.formatted(example.file.path(), example.rule))
        .map(words -> new Warning(cause.code, share + words + "."));
  }
}
