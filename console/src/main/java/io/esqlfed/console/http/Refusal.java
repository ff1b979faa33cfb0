package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.catalog.store.InUseException;
import io.esqlfed.catalog.store.NameTakenException;
import io.esqlfed.catalog.store.UnknownNameException;
import io.esqlfed.catalog.store.UnreadableException;
import io.esqlfed.console.output.Failures;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.SettingException;
import java.util.List;
import java.util.Locale;

/** Ends a call with an error status. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * The name in lower case, with {@code _exception} after it, is the error's type. As in
   * Elasticsearch, 401 and 403 share one.
   */
  enum Status {
    ILLEGAL_ARGUMENT(400),
    SECURITY(401),
    FORBIDDEN(403),
    RESOURCE_NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    RESOURCE_IN_USE(409),
    NEWER_DEFINITION(409),
    RESOURCE_ALREADY_EXISTS(412),
    VERSION_CONFLICT(412),
    CONTENT_TOO_LONG(413),
    SERVER(500),
    TIMEOUT(504);

    private final int code;

    Status(int code) {
      this.code = code;
    }
  }

  private final Status status;
  private final List<String> fields;

  Refusal(Status status, String reason) {
    this(status, reason, List.of());
  }

  Refusal(Status status, String reason, List<String> fields) {
    super(reason);
    this.status = status;
    this.fields = fields;
  }

  /** A failure of no known kind gets the status {@code otherwise}. */
  static Refusal of(Throwable failure, Status otherwise) {
    if (failure instanceof Refusal refusal) {
      return refusal;
    }
    String reason = Failures.message(failure);
    if (failure instanceof SettingException setting) {
      return new Refusal(Status.ILLEGAL_ARGUMENT, reason, setting.keys());
    }
    if (failure instanceof UnknownNameException) {
      return new Refusal(Status.RESOURCE_NOT_FOUND, reason);
    }
    if (failure instanceof NameTakenException) {
      return new Refusal(Status.RESOURCE_ALREADY_EXISTS, reason, List.of("name"));
    }
    if (failure instanceof UnreadableException unreadable && unreadable.isNewer()) {
      return new Refusal(Status.NEWER_DEFINITION, reason);
    }
    return new Refusal(
        failure instanceof InUseException ? Status.RESOURCE_IN_USE : otherwise, reason);
  }

  int code() {
    return status.code;
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object();
    ObjectNode error =
        json.putObject("error")
            .put(
                "type",
                (status == Status.FORBIDDEN ? Status.SECURITY : status)
                        .name()
                        .toLowerCase(Locale.ROOT)
                    + "_exception")
            .put("reason", getMessage());
    if (!fields.isEmpty()) {
      fields.forEach(error.putArray("fields")::add);
    }
    return json.put("status", status.code);
  }
}
