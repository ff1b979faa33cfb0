package io.esqlfed.catalog.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.UserText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Says what a key may do. */
public record Permissions(List<Permit> permits, Set<Grant> grants) {
  public static final Permissions ALL =
      new Permissions(
          Stream.of(Subjects.values())
              .map(subjects -> new Permit(subjects, "*", Privilege.wordsFor(subjects)))
              .toList(),
          Set.of(Grant.values()));

  /** Gives privileges, by their words, on the names that match a pattern. */
  public record Permit(Subjects subjects, String pattern, List<String> privileges) {
    public Permit {
      if (pattern.isEmpty()
          || !pattern.equals(pattern.toLowerCase(Locale.ROOT))
          || StringUtils.containsAny(pattern, ",? ")) {
        throw new SettingException(
            "'%s' would match no %s. Give one name in lower case, in which * may stand for any text"
                .formatted(UserText.shown(pattern), subjects.noun),
            subjects.field());
      }
      List<String> known = Privilege.wordsFor(subjects);
      for (String word : privileges) {
        if (!known.contains(word)) {
          throw new SettingException(
              "A %s has no privilege '%s'. Use %s"
                  .formatted(subjects.noun, UserText.shown(word), String.join(", ", known)),
              subjects.field());
        }
      }
    }
  }

  public static Permissions of(List<Permit> permits, Collection<String> grants) {
    return new Permissions(permits, grants.stream().map(Grant::parse).collect(Collectors.toSet()));
  }

  public boolean allows(Privilege privilege, Subjects subjects, String name) {
    return permits.stream()
        .filter(permit -> permit.subjects == subjects && NamePatterns.matches(permit.pattern, name))
        .flatMap(permit -> permit.privileges.stream())
        .anyMatch(word -> privilege.isGivenBy(word, subjects));
  }

  static Permissions parse(JsonNode json) {
    List<Permit> permits = new ArrayList<>();
    for (Subjects subjects : Subjects.values()) {
      permits.addAll(
          Json.list(
              json.path(subjects.field()),
              each ->
                  new Permit(
                      subjects,
                      each.path("pattern").asText(),
                      Json.list(each.path("privileges"), JsonNode::asText))));
    }
    return of(permits, Json.list(json.path("grants"), JsonNode::asText));
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object();
    for (Permit permit : permits) {
      permit.privileges.forEach(
          json.withArray(permit.subjects.field())
                  .addObject()
                  .put("pattern", permit.pattern)
                  .putArray("privileges")
              ::add);
    }
    grants.stream().sorted().map(Grant::word).forEach(json.putArray("grants")::add);
    return json;
  }
}
