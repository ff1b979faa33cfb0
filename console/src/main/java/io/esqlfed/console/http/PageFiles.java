package io.esqlfed.console.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page's own files from the jar. They hold no data, so they need no key. */
final class PageFiles {
  private static final String FOLDER = "/io/esqlfed/console/page/";
  private static final Pattern NAME = Pattern.compile("/([a-z-]+\\.([a-z]+))");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  private PageFiles() {}

  /** Returns false if the call is not for one of the page's files. */
  static boolean serve(Call call) throws IOException {
    Matcher name = NAME.matcher(call.path().equals("/") ? "/index.html" : call.path());
    String type = name.matches() ? TYPES.get(name.group(2)) : null;
    if (type == null) {
      return false;
    }
    try (InputStream file = PageFiles.class.getResourceAsStream(FOLDER + name.group(1))) {
      if (file == null) {
        return false;
      }
      call.requireMethod("GET", "HEAD");
      call.respond(200, type, file.readAllBytes());
      return true;
    }
  }
}
