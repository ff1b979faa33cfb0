package io.esqlfed.format;

import java.io.IOException;
import java.util.List;

/** Fuzzes dialect detection, inference, framing and value parsing. */
public final class CsvFuzzer {
  private static final FuzzedText CSV =
      new FuzzedText(
          "a.csv",
          List.of(
              "delimiter=,",
              "delimiter=\\t",
              "mode=quoted",
              "mode=spark",
              "mode=escaped",
              "mode=plain",
              "header_row=false",
              "skip_rows=2",
              "skip_footer=1",
              "units_row=true",
              "time_zone=Europe/Oslo",
              "comment=#",
              "null_value=NA",
              "encoding=ISO-8859-1",
              "encoding=UTF-16LE",
              "trim_spaces=true",
              "multi_value_syntax=brackets",
              "max_field_size=24",
              "schema_sample_size=2",
              "pad_short_rows=true",
              "skip_empty_rows=false",
              "decimal_separator=,",
              "split_probe_window=5b",
              "datetime_format=dd MMM yyyy HH:mm||epoch_second",
              """
              mappings={"dynamic": false, "properties": {"a": {"type": "decimal(12,2)"},
                "b": {"type": "date_nanos"}, "c": {"type": "ip"}, "d": {"type": "float"}}}
              """));

  private CsvFuzzer() {}

  public static List<byte[]> seeds() throws IOException {
    return CSV.seeds(
        "a,b,c,d\n1,2026-03-01T10:00:00.5Z,::1,1e3\n-20,2026-03-02 11:30,10.0.0.1,NaN\n,,,\n",
        "a,b\r\n\"x,\"\"y\"\"\r\nz\",true\r\n\"\\\"q\",NA\r\n// note\r\n é ,[1,2]\r\n",
        "\uFEFFsep=;\nTitle;;\n;;\na;b;c\n1.250,50;31.12.2026;007\n2,5;01 Mar 2026 10:00;x\n",
        "# log\na\tb\n\\N\t12/31/2026\nx\\ty\t1,250.50\n",
        "#Fields: a b\n#,c\n,kg\npen,5.25-\na,b\nink,98765432109876.99\nTotal,98765432109871.74\n",
        "k;1\n\nv\r\r\n\n31 Jan 2024 10:00 UTC\r\n\r\n\"\"\n\032");
  }

  public static void fuzzerTestOneInput(byte[] input) {
    CSV.check(input);
  }
}
