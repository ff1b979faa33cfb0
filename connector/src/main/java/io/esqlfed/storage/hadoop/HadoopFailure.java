package io.esqlfed.storage.hadoop;

import com.google.errorprone.annotations.FormatMethod;
import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.DeniedException;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.StorageErrors;
import io.esqlfed.storage.StorageErrors.Action;
import java.io.FileNotFoundException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.VersionInfo;

/**
 * Interprets an exception from a Hadoop file system. hadoop-aws and either AWS SDK may be absent,
 * so their exceptions are recognized by name, and S3's error codes are read from the messages.
 */
final class HadoopFailure {
  private static final Pattern CODE =
      Pattern.compile(
          "\\b(NoSuchBucket|InvalidObjectState|PermanentRedirect|AuthorizationHeaderMalformed"
              + "|IllegalLocationConstraintException|InvalidAccessKeyId|SignatureDoesNotMatch"
              + "|ExpiredToken|InvalidToken|AccessDenied)\\b");

  private static final Set<String> WRONG_REGION_CODES =
      Set.of(
          "PermanentRedirect",
          "AuthorizationHeaderMalformed",
          "IllegalLocationConstraintException");

  private static final Pattern NO_REASON = Pattern.compile("|null|Forbidden|Access ?Denied");

  private final Throwable thrown;
  private final List<Throwable> chain;
  private final Location location;
  private final String code;

  HadoopFailure(Throwable thrown, Location location) {
    this.thrown = thrown;
    this.chain = ExceptionUtils.getThrowableList(thrown);
    this.location = location;
    // The path is in the messages too, and may hold any word.
    String messages = chain.toString().replace(location.path(), "");
    Matcher found = CODE.matcher(messages);
    this.code = found.find() ? found.group() : "";
  }

  /** Returns whether a retry may help, because the cause is not known to be permanent. */
  boolean mayBeTransient() {
    return !Thread.currentThread().isInterrupted()
        && !(thrown instanceof LinkageError)
        && diagnosis(Action.READING, List.of()).isEmpty();
  }

  /** The response to a HEAD request has no body, so it cannot say what was bad. */
  boolean isUnexplainedBadRequest() {
    return code.isEmpty() && has("AWSBadRequestException");
  }

  /** Returns whether S3 gave an error code, which it cannot do for a HEAD request. */
  boolean hasCode() {
    return !code.isEmpty();
  }

  /** A store's response may repeat the credentials, so a cause that shows one is dropped. */
  EsqlfedException toError(Action action, List<String> secrets) {
    Optional<EsqlfedException> known = diagnosis(action, secrets);
    if (known.isPresent()) {
      return known.get();
    }
    String path = location.toString();
    return secrets.stream().anyMatch(ExceptionUtils.getStackTrace(thrown)::contains)
        ? new EsqlfedException(
            "Failed when " + action.of(path) + ": " + thrown.getClass().getName())
        : StorageErrors.failed(action, path, thrown);
  }

  private Optional<EsqlfedException> diagnosis(Action action, List<String> secrets) {
    String path = location.toString();
    EsqlfedException own = ExceptionUtils.throwableOfType(thrown, EsqlfedException.class);
    if (own != null) {
      return Optional.of(own);
    } else if (location.isS3()
        && (has(ClassNotFoundException.class) || has(NoClassDefFoundError.class))) {
      return error(
          "Reading %s needs hadoop-aws %s and its AWS SDK, which are missing from the classpath (%s). Add them, for example with --packages org.apache.hadoop:hadoop-aws:%2$s.",
          path, VersionInfo.getVersion(), rootMessage());
    } else if (has(UnsupportedFileSystemException.class)) {
      return error("No Hadoop file system on the classpath serves %s.", path);
    } else if (code.equals("NoSuchBucket") || has("UnknownStoreException")) {
      return error("No such bucket: %s, in %s.", location.authority(), path);
    } else if (code.equals("InvalidObjectState")) {
      return error("%s is archived. Restore it, or add it to file_exclusions.", path);
    } else if (has("AWSRedirectException") || WRONG_REGION_CODES.contains(code)) {
      return error(
          "Wrong region for the bucket %s, when %s. Set region to the bucket's own.",
          location.authority(), action.of(path));
    } else if (has("NoAuthWithAWSException") || has("NoAwsCredentialsException")) {
      return error(
          "Found no AWS credentials for %s. Give the cluster some, or use a data source with auth set.",
          action.of(path));
    } else if (!code.isEmpty()
        || has(AccessDeniedException.class)
        || has(AccessControlException.class)) {
      return Optional.of(denial(action, secrets));
    } else if (has("AWSServiceThrottledException") || rootMessage().contains("Status Code: 503")) {
      return error(
          "S3 was still throttling or unavailable (HTTP 503) after several attempts at %s. Run the query again later, or make S3A wait longer with spark.hadoop.fs.s3a.retry.throttle.limit=10.",
          action.of(path));
    } else if (failedConnection().isPresent()) {
      return error(
          "The endpoint for %s is unreachable (%s). Check the endpoint and the network.",
          path, ExceptionUtils.getMessage(failedConnection().get()));
    } else if (has("RemoteFileChangedException")) {
      return Optional.of(StorageErrors.changed(path));
    }
    return has(FileNotFoundException.class) && action != Action.WRITING
        ? Optional.of(StorageErrors.vanished(path))
        : Optional.empty();
  }

  /** Guesses at the missing permission only where the store gives no reason of its own. */
  private DeniedException denial(Action action, List<String> secrets) {
    // Both SDKs end S3's message with the request's details.
    String reason =
        StringUtils.substringBefore(ExceptionUtils.getRootCause(thrown).getMessage(), "(Service:");
    reason = StringUtils.removeEnd(StringUtils.trimToEmpty(reason), ".");
    for (String secret : secrets) {
      reason = reason.replace(secret, "[redacted]");
    }
    String advice =
        NO_REASON.matcher(reason).matches()
            ? "Check the credentials, and that they allow " + permission(action)
            : "The store says: " + reason;
    String what = action.of(location.toString()) + (code.isEmpty() ? "" : " (" + code + ")");
    return new DeniedException("Access denied when %s. %s.".formatted(what, advice));
  }

  private Optional<Throwable> failedConnection() {
    return chain.stream()
        .filter(
            cause ->
                cause instanceof ConnectException
                    || cause instanceof UnknownHostException
                    || cause instanceof NoRouteToHostException
                    || cause.getClass().getSimpleName().equals("ConnectTimeoutException"))
        .findFirst();
  }

  private String permission(Action action) {
    if (!location.isS3() || action == Action.WRITING) {
      return "it";
    }
    return action == Action.LISTING ? "s3:ListBucket" : "s3:GetObject";
  }

  private String rootMessage() {
    return ExceptionUtils.getRootCauseMessage(thrown);
  }

  private boolean has(Class<?> type) {
    return chain.stream().anyMatch(type::isInstance);
  }

  private boolean has(String simpleName) {
    return chain.stream().anyMatch(cause -> cause.getClass().getSimpleName().equals(simpleName));
  }

  @FormatMethod
  private static Optional<EsqlfedException> error(String format, Object... arguments) {
    return Optional.of(new EsqlfedException(format.formatted(arguments)));
  }
}
