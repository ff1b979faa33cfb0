package io.esqlfed.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses folders named {@code key=value}. */
final class HiveFolders {
  private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  private HiveFolders() {}

  /** Returns the decoded keys and values, outermost first. Of a repeated key, the first counts. */
  static Map<String, @Nullable String> keys(List<String> folders) {
    Map<String, @Nullable String> keys = new LinkedHashMap<>();
    for (String folder : folders) {
      int equals = folder.indexOf('=');
      String key = equals > 0 ? decode(folder.substring(0, equals)) : null;
      if (key != null && !keys.containsKey(key)) {
        String value = folder.substring(equals + 1);
        keys.put(key, value.equals(NULL_VALUE) ? null : decode(value));
      }
    }
    return keys;
  }

  /** Unlike a URL decoder, this keeps a plus sign, and escapes that are not UTF-8. */
  private static String decode(String text) {
    return text.indexOf('%') < 0
        ? text
        : ESCAPES.matcher(text).replaceAll(run -> Matcher.quoteReplacement(decodeRun(run.group())));
  }

  private static String decodeRun(String escapes) {
    ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().withPrefix("%").parseHex(escapes));
    CharBuffer text = CharBuffer.allocate(escapes.length());
    CharsetDecoder decoder = UTF_8.newDecoder();
    while (decoder.decode(bytes, text, true).isError()) {
      int broken = bytes.position();
      text.put(escapes, 3 * broken, 3 * broken + 3);
      bytes.position(broken + 1);
    }
    return text.flip().toString();
  }
}
