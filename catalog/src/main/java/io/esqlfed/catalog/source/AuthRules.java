package io.esqlfed.catalog.source;

import static io.esqlfed.catalog.source.SourceSettings.ACCESS_KEY;
import static io.esqlfed.catalog.source.SourceSettings.AUTH;
import static io.esqlfed.catalog.source.SourceSettings.FEDERATED;
import static io.esqlfed.catalog.source.SourceSettings.ROLE_ARN;
import static io.esqlfed.catalog.source.SourceSettings.SECRETS;
import static io.esqlfed.catalog.source.SourceSettings.SECRET_KEY;

import io.esqlfed.setting.Setting;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.SettingValues;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds the authentication method that a data source's settings select, and checks them. */
record AuthRules(SettingValues values) {
  /** Returns {@link Auth#AUTO}, the cluster's credentials, only if nothing selects another. */
  Auth selected() {
    if (values.get(AUTH) != Auth.AUTO) {
      return values.get(AUTH);
    }
    if (!givenKeys(SECRETS).isEmpty()) {
      return Auth.STATIC_CREDENTIALS;
    }
    return givenKeys(FEDERATED).isEmpty() ? Auth.AUTO : Auth.FEDERATED_IDENTITY;
  }

  void check() {
    if (!givenKeys(SECRETS).isEmpty() && !givenKeys(FEDERATED).isEmpty()) {
      throw refusal(
          "Static credentials and a federated identity cannot be mixed: ",
          Stream.concat(givenKeys(SECRETS).stream(), givenKeys(FEDERATED).stream()).toList());
    }
    checkGroup(Auth.STATIC_CREDENTIALS, SECRETS, List.of(ACCESS_KEY, SECRET_KEY));
    checkGroup(Auth.FEDERATED_IDENTITY, FEDERATED, List.of(ROLE_ARN));
  }

  private void checkGroup(Auth auth, List<? extends Setting<?>> group, List<Setting<?>> needed) {
    String selected = "auth=" + selected().name().toLowerCase(Locale.ROOT);
    List<String> given = givenKeys(group);
    if (selected() != auth && !given.isEmpty()) {
      throw refusal(selected + " has no use for ", given);
    }
    List<String> missing =
        needed.stream().map(Setting::key).filter(key -> !given.contains(key)).toList();
    if (selected() == auth && !missing.isEmpty()) {
      String withGiven = given.isEmpty() ? "" : ", with " + String.join(" and ", given) + ", also";
      throw refusal(selected + withGiven + " needs ", missing);
    }
  }

  private List<String> givenKeys(List<? extends Setting<?>> group) {
    return group.stream().filter(values::isSet).map(Setting::key).toList();
  }

  private static SettingException refusal(String lead, List<String> keys) {
    return new SettingException(
        lead + String.join(", ", keys),
        Stream.concat(keys.stream(), Stream.of(AUTH.key())).toArray(String[]::new));
  }
}
