package io.esqlfed.catalog.access;

import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.UserText;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists the things that belong to the server or the cluster, and that no name pattern gives. */
public enum Grant {
  LOCAL_FILES("local files"),
  CLUSTER_CREDENTIALS("the cluster's own credentials"),
  TOKEN_FILE("the cluster's identity token");

  public final String description;

  Grant(String description) {
    this.description = description;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  static Grant parse(String word) {
    return Stream.of(values())
        .filter(grant -> grant.word().equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                new SettingException(
                    "There is no grant '%s'. Use %s"
                        .formatted(
                            UserText.shown(word),
                            Stream.of(values()).map(Grant::word).collect(Collectors.joining(", "))),
                    "grants"));
  }
}
