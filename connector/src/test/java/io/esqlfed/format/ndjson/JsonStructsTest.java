package io.esqlfed.format.ndjson;

import static io.esqlfed.format.TextFixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.format.TextFixture;
import io.esqlfed.setting.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonStructsTest {
  private static TextFixture json(String... records) {
    return TextFixture.json(String.join("\n", records)).nested();
  }

  @Test
  void aNullStructDiffersFromAStructOfNulls() {
    TextFixture file =
        json("{'s':{'x':null}}", "{'s':null}", "{}", "{'s':{'x':5}}", "{'s':{}}", "{'s':[]}");

    assertThat(file.types()).containsExactly("struct<x:bigint>");
    assertThat(file.values())
        .containsExactly(row((Object) null), null, null, row(5L), row((Object) null), null);
  }

  @Test
  void aDottedKeyJoinsItsObjectAndOtherwiseKeepsItsName() {
    TextFixture file =
        json(
            "{'u':{'id':1},'k.x':1}",
            "{'u.id':2}",
            "{'u.org.id':3}",
            "{'u':null,'u.org':{'id':4}}",
            "{'u.id':5}",
            "{}");

    assertThat(file.schema().catalogString())
        .isEqualTo("struct<u:struct<id:bigint,org:struct<id:bigint>>,k.x:bigint>");
    assertThat(file.select("u").values())
        .containsExactly(
            row(1L, null),
            row(2L, null),
            row(null, row(3L)),
            row(null, row(4L)),
            row(5L, null),
            null);
  }

  @Test
  void aDottedKeyThatIsNotReadStillMakesItsStructNotNull() {
    TextFixture file =
        json("{'u':{'a':1}}", "{'u.b':2}", "{'u.b':3}", "{}").prunedTo("u struct<a:bigint>");

    assertThat(file.values())
        .containsExactly(row(1L), row((Object) null), row((Object) null), null);
  }

  @Test
  void aDottedKeyJoinsItsObjectInsideAnArray() {
    TextFixture file = json("{'l':[{'u':{'a':1}},{'u.a':2},{'u.b':3,'u':{'a':4}},{}]}");

    assertThat(file.types()).containsExactly("array<struct<u:struct<a:bigint,b:bigint>>>");
    assertThat(file.values())
        .containsExactly(
            row(row(row(1L, null)), row(row(2L, null)), row(row(4L, 3L)), row((Object) null)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{'u':{'a':1},'u.a':2}", "{'u':{'a':1},'u':null}", "{'u':null,'u':{'a':1}}"})
  void twoValuesForOneFieldAreMalformed(String record) {
    assertThatThrownBy(json(record).declare("u struct<a:int>")::rows)
        .hasMessageContaining("two values");
  }

  @Test
  void aKeyThatIsBothScalarAndObjectIsText() {
    TextFixture file = json("{'s':{'a':1}}", "{'s':{'a':{'b':2}}}");

    assertThat(file.types()).containsExactly("struct<a:string>");
    assertThat(file.values()).containsExactly(row("1"), row("{\"b\":2}"));
  }

  @Test
  void anObjectBesideArraysOfObjectsIsAnArrayOfOne() {
    assertThat(json("{'s':{'a':1}}", "{'s':[{'a':2}]}").values())
        .containsExactly(row(row(1L)), row(row(2L)));
  }

  @Test
  void aScalarInPlaceOfAStructIsABadValue() {
    TextFixture file = json("{'s':{'a':1}}", "{'s':7}").set("schema_sample_size", 1);

    assertThatThrownBy(file::rows).hasMessageContainingAll("line 2", "`s`", "an object");
    assertThat(file.set("error_mode", "null_field").values()).containsExactly(row(1L), null);
  }

  @Test
  void aMissedFieldFailsOnlyAQueryThatReadsAllOfItsStruct() {
    TextFixture file =
        json("{'n':1,'s':{'a':1,'b':1},'l':[{'a':1,'b':1}]}", "{'s':{'c':2},'l':[{'c':2}]}")
            .set("schema_sample_size", 1);

    assertThat(file.prunedTo("n bigint, s struct<a:bigint>, l array<struct<a:bigint>>").rows())
        .hasSize(2);
    assertThatThrownBy(file.prunedTo("s struct<a:bigint,b:bigint>")::rows)
        .hasMessageContaining("s.c");
    assertThatThrownBy(file.prunedTo("l array<struct<a:bigint,b:bigint>>")::rows)
        .hasMessageContaining("l.c");
  }

  @Test
  void aDeclaredStructHasOnlyItsFieldsInTheirOrder() {
    TextFixture file =
        json("{'s':{'a':1,'x':0,'b':2},'n':3}")
            .set("mappings", "{\"properties\":{\"s\":{\"type\":\"struct<b:int,a:int>\"}}}");

    assertThat(file.rows()).containsExactly(row(row(2L, 1L), 3L));
  }

  @Test
  void aNotNullFieldIsCheckedOnlyWhereItsStructIsNotNull() {
    String schema = "n int, s struct<a:int not null>";

    assertThat(json("{'n':1}", "{'s':{'a':1}}").declare(schema).select("n").rows()).hasSize(2);
    assertThatThrownBy(json("{'s':{}}").declare(schema).select("n")::rows)
        .hasMessageContainingAll("s.a", "NOT NULL");
  }

  @Test
  void aSchemaMayHaveBothAFieldAndAColumnOfItsDottedName() {
    assertThat(json("{'a':{'b':1},'a.b':2}").declare("a struct<b:int>, `a.b` int").rows())
        .containsExactly(row(row(1L), 2L));
  }

  @Test
  void aMapsKeyDoesNotFillAColumnOfItsDottedName() {
    assertThat(json("{'a':{'b':1},'a.b':2}").declare("a map<string,int>, `a.b` int").rows())
        .containsExactly(row(row(row("b", 1L)), 2L));
  }

  @Test
  void aStructWithAFieldFromElsewhereIsNeverNull() {
    TextFixture file =
        json("{'s':{'a':1},'x':2}", "{'x':3}")
            .set("mappings", "{\"properties\":{\"s.b\":{\"type\":\"long\",\"path\":\"x\"}}}");

    assertThat(file.values()).containsExactly(row(1L, 2L), row(null, 3L));
  }

  @Test
  void aFieldOfAColumnThatIsDeclaredWholeIsRefused() {
    TextFixture file =
        json("{}")
            .set(
                "mappings",
                "{\"properties\":{\"a\":{\"type\":\"keyword\"},\"a.b\":{\"type\":\"long\"}}}");

    assertThatThrownBy(file::rows).hasMessageContainingAll("`a.b`", "flatten=true");
  }

  @Test
  void theWidestObjectsBecomeMaps() {
    String[] records =
        IntStream.range(0, 50)
            .mapToObj(
                i ->
                    "{'s':{'n':1,'wide':{'k%d':%<d}},'l':[{'w':{'j%<d':{'x':true}}}]}".formatted(i))
            .toArray(String[]::new);
    TextFixture file = json(records).set("schema_max_fields", 20);

    assertThat(file.types())
        .containsExactly(
            "struct<n:bigint,wide:map<string,bigint>>",
            "array<struct<w:map<string,struct<x:boolean>>>>");
    assertThat(file.select("s").values())
        .hasSize(50)
        .last()
        .isEqualTo(row(1L, row(row("k49", 49L))));
    assertThat(file.warnings())
        .anyMatch(text -> text.contains("`s.wide`"))
        .anyMatch(text -> text.contains("`l.w`"));
  }

  @Test
  void aMapTakesTheTypesOfTheValuesFromBeforeItWasOne() {
    assertThat(
            json("{'m':{'a':'text','b':1,'c':2,'d':3}}", "{'m':{'e':4}}")
                .set("schema_max_fields", 3)
                .types())
        .containsExactly("map<string,string>");
  }

  @Test
  void aDottedKeyOfAMapIsNeverLostSilently() {
    String[] records = {"{'m':{'a':1,'b':2,'c':3,'d':4}}", "{'m.a':5}"};

    assertThatThrownBy(json(records).set("schema_max_fields", 3)::rows)
        .hasMessageContainingAll("`m.a`", "schema_max_fields");
    assertThatThrownBy(json(records).set("schema_max_fields", 3).set("schema_sample_size", 1)::rows)
        .hasMessageContaining("m.a");
  }

  @Test
  void aDeclaredColumnCanTakeOneKeyOfAMap() {
    TextFixture file =
        json("{'m':{'a':1,'b':2,'c':3}}")
            .set("schema_max_fields", 3)
            .set("mappings", "{\"properties\":{\"b\":{\"type\":\"long\",\"path\":\"m.b\"}}}");

    assertThat(file.rows()).containsExactly(row(row(row("a", 1L), row("b", 2L), row("c", 3L)), 2L));
    assertThat(file.warnings()).noneMatch(text -> text.contains("missing"));
  }

  @Test
  void aDottedKeyJoinsItsFieldInAnyCase() {
    TextFixture file = json("{'AT.ENV':0}", "{'at':{'Env':1}}", "{'at.env':2}", "{'At.new':3}");

    assertThat(file.schema().catalogString()).isEqualTo("struct<at:struct<Env:bigint,new:bigint>>");
    assertThat(file.values())
        .containsExactly(row(0L, null), row(1L, null), row(2L, null), row(null, 3L));
  }

  @Test
  void aStructWhoseFieldsAllComeFromOneOtherHasItsNulls() {
    TextFixture file =
        json("{'U':{'a':1},'u':{'a':2}}", "{'u':{'a':3}}", "{'U':{}}")
            .set(
                "mappings",
                "{\"dynamic\":false,\"properties\":{\"U.a\":{\"type\":\"long\"},\"u_2.a\":{\"type\":\"long\",\"path\":\"u.a\"}}}");

    assertThat(file.rows())
        .containsExactly(row(row(1L), row(2L)), row(null, row(3L)), row(row((Object) null), null));
  }

  @Test
  void tooManyTopLevelKeysAreRefused() {
    assertThatThrownBy(json("{'a':1,'b':{'x':1},'c':3}").set("schema_max_fields", 2)::rows)
        .hasMessageContaining("schema_max_fields");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void randomRecordsReadAsTheirTreesDo(long seed) {
    var random = new Random(seed);
    for (int round = 0; round < 60; round++) {
      List<JsonNode> records =
          Stream.<JsonNode>generate(() -> randomObject(random, 3))
              .limit(1 + random.nextInt(30))
              .toList();
      TextFixture file =
          json(records.stream().map(JsonNode::toString).toArray(String[]::new))
              .set("schema_max_fields", random.nextBoolean() ? 1000 : 5 + random.nextInt(20))
              .withSizes(20 + random.nextInt(400), 8 + random.nextInt(200));
      StructType schema = file.schema();

      assertThat(file.rows())
          .as("%s", records)
          .isEqualTo(records.stream().map(record -> expected(record, schema)).toList());
    }
  }

  /** A key mostly holds one kind of value, so that most objects are structs and a few are text. */
  private static ObjectNode randomObject(Random random, int depth) {
    ObjectNode object = Json.object();
    List<String> keys = new ArrayList<>(List.of("n", "o", "p", "l"));
    Collections.shuffle(keys, random);
    for (String key : keys.subList(0, random.nextInt(5))) {
      if (random.nextInt(6) == 0) {
        object.putNull(key);
      } else if (key.equals("n") || depth == 0 || random.nextInt(80) == 0) {
        object.put(depth == 0 ? key + "0" : key, random.nextInt(100));
      } else if (key.equals("l")) {
        object.putArray(key).add(randomObject(random, depth - 1)).addNull();
      } else {
        object.set(key, randomObject(random, depth - 1));
      }
    }
    return object;
  }

  private static Object expected(JsonNode value, DataType type) {
    if (value.isNull() || value.isMissingNode()) {
      return null;
    } else if (type instanceof StructType struct) {
      assertThat(struct.fieldNames()).containsAll(value::fieldNames);
      return Stream.of(struct.fields())
          .map(field -> expected(value.path(field.name()), field.dataType()))
          .toList();
    } else if (type instanceof MapType map) {
      return value.properties().stream()
          .map(entry -> row(entry.getKey(), expected(entry.getValue(), map.valueType())))
          .toList();
    } else if (type instanceof ArrayType array) {
      Stream<JsonNode> elements =
          value.isArray() ? StreamSupport.stream(value.spliterator(), false) : Stream.of(value);
      return elements.map(element -> expected(element, array.elementType())).toList();
    }
    return type instanceof StringType ? value.toString() : (Object) value.longValue();
  }
}
