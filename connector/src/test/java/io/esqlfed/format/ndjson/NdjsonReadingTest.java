package io.esqlfed.format.ndjson;

import static io.esqlfed.format.TextFixture.json;
import static io.esqlfed.format.TextFixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.TextFixture;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NdjsonReadingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 & 2.5                   | double                        | [1.0, 2.5]
          '1' & '2'                 | string                        | [1, 2]
          1.50 & 'x' & true         | string                        | [1.50, x, true]
          '2026-03-01' & null       | date                          | [2026-03-01, null]
          '2026-03-01' & ''         | string                        | [2026-03-01, ]
          null & [] & {}            | string                        | [null, [], {}]
          [1,null] & 3 & []         | array<bigint>                 | [[1, null], [3], []]
          [1,'a',{'b':[2]},[3]]     | array<string>                 | [[1, a, {"b":[2]}, [3]]]
          [[1],[]] & [[2.5]]        | array<array<double>>          | [[[1.0], []], [[2.5]]]
          [{'a':1},{'A':2,'o':{'k':'x'}}] | array<struct<a:bigint,o:struct<k:string>>> | [[[1, null], [2, [x]]]]
          [{'a':1,'A':2}]           | array<struct<a:bigint,A_2:bigint>> | [[[1, 2]]]
          [{'a':1},{'a':[2]}]       | array<struct<a:array<bigint>>> | [[[[1]], [[2]]]]
          """)
  void valuesProveTheirType(String values, String type, String read) {
    TextFixture table =
        json(
            Arrays.stream(values.split(" & "))
                .map(value -> "{'v':" + value + "}\n")
                .collect(Collectors.joining()));
    assertThat(table.types()).containsExactly(type);
    assertThat(table.values()).hasToString(read);
  }

  @Test
  void anObjectThatInferenceMissedInATextColumnIsItsJsonTextOrAnUnknownField() {
    String text = "{'a':'x'}\n{'a':{'b':1}}\n{'a':{}}";

    assertThat(json(text).set("schema_sample_size", 1).set("unknown_fields", "ignore").values())
        .containsExactly("x", "{\"b\":1}", "{}");
    assertThatThrownBy(json(text).set("schema_sample_size", 1)::rows).hasMessageContaining("a.b");
  }

  @Test
  void aRunOfCtrlZAfterTheOnlyLineIsIgnoredAtEveryBufferSize() {
    for (int size = 4; size < 80; size++) {
      TextFixture table = json("{'n':1}" + "\032".repeat(40)).withSizes(1000, size);
      assertThat(table.values()).containsExactly(1L);
    }
  }

  @Test
  void nestedAndDottedKeysAreOneColumnAndANullParentIsNone() {
    TextFixture table = json("{'u':null}\n{'u':{'id':1}}\n{'U.id':2}\n{'u':{}}");
    assertThat(table.names()).containsExactly("u.id");
    assertThat(table.values()).containsExactly(null, 1L, 2L, null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'u':{'id':1},'u.id':2}",
        "{'u.id':1,'u.id':1}",
        "{'u.id':1} x",
        "[1]",
        "{'u.id':'\\ud800'}",
        "{'u.id':01}"
      })
  void aMalformedLineCostsOneRowEvenInACount(String line) {
    String text = "{'u.id':7}\n" + line + "\n{'u.id':8}";
    assertThat(json(text).set("error_mode", "null_field").select().rows()).hasSize(2);
    assertThatThrownBy(json(text).set("schema_sample_size", 1).select()::rows)
        .hasMessageContaining("a.ndjson, line 2");
  }

  @Test
  void theKeysOfAMalformedLineMakeNoColumns() {
    assertThat(json("{'a':1}\n{'b':1,\n").set("error_mode", "skip_row").names())
        .containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {"{'late':0}|late", "{'n':{'in':1}}|n.in", "{'l':[{'new':1}]}|l.new"})
  void aKeyPastTheSampleFailsAFullReadAndIsOnlyReportedInOtherModes(String line, String name) {
    String text = "{'n':1,'l':[{'a':1}]}\n{'late':null,'empty':[]}\n" + line;
    assertThatThrownBy(json(text).set("schema_sample_size", 1)::rows)
        .hasMessageContainingAll("line 3", '"' + name + '"', "unknown_fields");
    TextFixture lenient = json(text).set("schema_sample_size", 1).set("error_mode", "skip_row");
    assertThat(lenient.rows()).hasSize(3);
    assertThat(lenient.warnings()).singleElement().asString().contains(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {"1|'2'", "1|[2]", "'x'|[2]", "true|'true'"})
  void pastTheSampleAnotherKindOfValueIsAnError(String sampled, String later) {
    assertThatThrownBy(
            json("{'v':" + sampled + "}\n{'v':" + later + "}").set("schema_sample_size", 1)::rows)
        .hasMessageContainingAll("line 2", "`v`");
  }

  @Test
  void declaredColumnsTakeQuotedNumbersSubtreesStructsAndMaps() {
    TextFixture table =
        json("{'n':'007','t':{'a': 'x\\n'},'s':{'k':1,'z':2},'m':{'p':1,'q':null}}")
            .declare("n int, t string, `t.a` string, s struct<k:long,j:long>, m map<string,long>");
    assertThat(table.rows())
        .containsExactly(
            row(7L, "{\"a\": \"x\\n\"}", "x\n", row(1L, null), row(row("p", 1L), row("q", null))));
  }

  @Test
  void anObjectInADeclaredNumberIsAnErrorAndNotANull() {
    assertThatThrownBy(json("{'n':{'value':1}}").declare("n long")::rows)
        .hasMessageContaining("`n`");
  }

  @Test
  void aDeclaredKeyThatNoRecordHasIsWarnedOf() {
    TextFixture table = json("{'a':1}\n{'b':null}").declare("a long, b long, typo long");
    assertThat(table.rows()).hasSize(2);
    assertThat(table.warnings()).singleElement().asString().contains("typo");
  }

  @Test
  void keysThatAreDataNeedNoMemoryOfThem() {
    String text =
        IntStream.range(0, 30_000)
            .mapToObj(i -> "{'k" + i + "':1,'n':2}\n")
            .collect(Collectors.joining());
    assertThat(json(text).declare("n long").values()).hasSize(30_000).containsOnly(2L);
  }

  @Test
  void theFieldLimitCountsObjectsAndSegmentsButNotADeclaredSubtree() {
    assertThat(json("{'a.b':{'c':1}}").set("schema_max_fields", 3).names())
        .containsExactly("a.b.c");
    assertThatThrownBy(json("{'a.b':{'c':1}}").set("schema_max_fields", 2)::names)
        .hasMessageContainingAll("schema_max_fields", "keyword");
    assertThat(
            json("{'a':{'b':1,'c':2}}")
                .set("schema_max_fields", 1)
                .set("mappings", "{\"properties\":{\"a\":{\"type\":\"keyword\"}}}")
                .names())
        .containsExactly("a");
  }

  @Test
  void nestingUpToTheLimitIsReadAndPastItRefusedInEveryMode() {
    assertThat(json("{'a':{'b':[1]}}").limitTo("max_nesting_depth", 3).rows()).hasSize(1);
    assertThatThrownBy(
            json("{'a':{'b':[[1]]}}").limitTo("max_nesting_depth", 3).set("error_mode", "skip_row")
                ::rows)
        .hasMessageContaining("spark.esqlfed.max_nesting_depth");
  }

  @Test
  void aRowPastItsLimitIsRefusedButADocumentMayBeLonger() {
    assertThat(
            json("[" + "{'n':1},".repeat(50_000) + "{}]").limitTo("max_record_size", "1kb").rows())
        .hasSize(50_001);
    assertThat(json("{'n':1}".repeat(50_000)).limitTo("max_record_size", "1kb").rows())
        .hasSize(50_000);
    assertThatThrownBy(
            json("{'s':'" + "x".repeat(2000) + "'}").limitTo("max_record_size", "1kb")::rows)
        .hasMessageContaining("max_record_size");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'n':1},\n{'n':}]",
        "[{'n':1},\n",
        "{\n'n':1}{'n'",
        "[{'n':1}\n{'n':2}]",
        "[{'n':1},\n]"
      })
  void invalidJsonInADocumentFailsInEveryMode(String text) {
    assertThatThrownBy(json(text).set("error_mode", "skip_row")::rows)
        .hasMessageContainingAll("invalid JSON", "No error_mode");
  }

  @Test
  void anElementThatIsNoObjectCostsOneRow() {
    TextFixture table =
        json("[\n{'n':1},\n12345,\n{'n':2}\n]").set("error_mode", "skip_row").withSizes(4, 4);
    assertThat(table.values()).containsExactly(1L, 2L);
    assertThat(table.rejects())
        .extracting(reject -> row(reject.line(), reject.raw()))
        .containsExactly(row(3L, "12345"));
  }

  @Test
  void everyDocumentMustHoldRecordsPath() {
    assertThat(
            json("{'R':[{'n':1}]}\n[{'R':[]},{'R':[{'n':2}]}]").set("records_path", "R").values())
        .containsExactly(1L, 2L);
    assertThatThrownBy(json("{'R':[{'n':1}]}\n{'r':[{'n':2}]}").set("records_path", "R")::rows)
        .hasMessageContainingAll("line 2", "records_path");
  }
}
