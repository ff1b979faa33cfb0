package io.esqlfed.format;

import java.io.IOException;
import java.util.List;

/** Fuzzes every shape of JSON file, with inferred and declared schemas. */
public final class NdjsonFuzzer {
  private static final FuzzedText NDJSON =
      new FuzzedText(
          "a.ndjson",
          List.of(
              "flatten=false",
              "records_path=page.rows",
              "schema_sample_size=1",
              "schema_max_fields=6",
              "unknown_fields=ignore",
              "datetime_format=yyyy/MM/dd||epoch_millis",
              """
              mappings={"dynamic": false, "properties": {"n": {"type": "integer"},
                "t": {"type": "date"}, "o": {"type": "keyword"}, "l": {"type": "array<double>"}}}
              """,
              """
              mappings={"dynamic": false, "properties": {"o": {"type": "map<string,bigint>"},
                "r": {"type": "array<struct<k:string,v:array<int>>>"}}}
              """));

  private NdjsonFuzzer() {}

  public static List<byte[]> seeds() throws IOException {
    return NDJSON.seeds(
        """
        {"n":1,"t":"2026-03-01T10:00:00Z","o":{"p":2,"q":null},"l":[1.5,-2e3]}
        {"N":2.0,"o.p":"\\u00e9\\n\\ud83d\\ude00","r":[{"k":"é","v":[1]},{}],"b":true}

        {"n":3,"l":[[1],"x"]}
        """,
        "{\"n\":1}{\"n\":2,\"o\":{}}",
        "[\n  {\"n\": 1},\n  {\"t\": \"2026/03/01\"}\n]",
        "{\"page\":{\"size\":2,\"rows\":[{\"n\":1},{\"n\":null}]}}\n");
  }

  public static void fuzzerTestOneInput(byte[] input) {
    NDJSON.check(input);
  }
}
