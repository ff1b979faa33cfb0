package io.esqlfed.format;

import io.esqlfed.ColumnPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds the JSON object of one row's {@code rescued_column}. */
public final class RescuedFields {
  private final List<String> members = new ArrayList<>();
  private final Map<String, RescuedFields> objects = new LinkedHashMap<>();

  public void putString(ColumnPath path, String text) {
    putJson(path, quote(text));
  }

  /** Adds a value that is already JSON, inside an object for each earlier segment of the path. */
  public void putJson(ColumnPath path, String json) {
    RescuedFields object = this;
    int depth = 0;
    // Where a name has a value already, the rest of the path stays dotted, so that no key is there
    // twice.
    for (; depth < path.depth() - 1 && !object.hasValue(path.segments().get(depth)); depth++) {
      object =
          object.objects.computeIfAbsent(path.segments().get(depth), unused -> new RescuedFields());
    }
    object.members.add(
        quote(String.join(".", path.segments().subList(depth, path.depth()))) + ":" + json);
  }

  public boolean has(String name) {
    return objects.containsKey(name) || hasValue(name);
  }

  private boolean hasValue(String name) {
    String key = quote(name) + ":";
    return !objects.containsKey(name)
        && members.stream().anyMatch(member -> member.startsWith(key));
  }

  public boolean isEmpty() {
    return members.isEmpty() && objects.isEmpty();
  }

  /** Returns the object's text, and starts an empty one. */
  public String take() {
    objects.forEach((name, object) -> members.add(quote(name) + ":" + object.take()));
    String json = "{" + String.join(",", members) + "}";
    members.clear();
    objects.clear();
    return json;
  }

  private static String quote(String text) {
    var quoted = new StringBuilder();
    JsonStrings.appendQuoted(text, quoted);
    return quoted.toString();
  }
}
