package io.esqlfed.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.esqlfed.EsqlfedException;
import io.esqlfed.schema.Column.Constraint;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingsTest {
  private static Mappings parse(String json) throws IOException {
    return Mappings.parse(new ObjectMapper().readTree(json.replace('\'', '"')));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          keyword; string; NONE
          INT; int; NONE
          long; bigint; NONE
          unsigned_long; decimal(20,0); UNSIGNED_LONG
          bool; boolean; NONE
          datetime; timestamp; DATE
          timestamp; timestamp; NONE
          date_nanos; timestamp; DATE_NANOS
          ip; string; IP
          local_date; date; NONE
          short; smallint; NONE
          decimal(12, 2); decimal(12,2); NONE
          array<date>; array<date>; NONE
          map<string, struct<a: float>>; map<string,struct<a:float>>; NONE
          """)
  void typeNamesGiveSparkTypes(String name, String type, Constraint constraint) throws IOException {
    Column column = parse("{'properties': {'c': {'type': '" + name + "'}}}").declared(false).get(0);

    assertThat(column.type().catalogString()).isEqualTo(type);
    assertThat(column.constraint()).isEqualTo(constraint);
  }

  @Test
  void keepsOrderPathsAndFormatsThroughJsonAndSerialization() throws IOException {
    Mappings mappings =
        parse(
            """
            {'dynamic': 'False', 'properties': {
              'z': {'type': 'date', 'path': 'placed', 'format': 'epoch_second'},
              'k': {'type': 'ip', 'path': 'k'},
              'a': {'type': 'long'}}}""");

    assertThat(mappings.dynamic()).isFalse();
    assertThat(mappings.declared(false))
        .extracting(column -> column.source().dotted())
        .containsExactly("placed", "k", "a");
    assertThat(mappings.declared(false))
        .extracting(Column::format)
        .containsExactly("epoch_second", null, null);
    assertThat(Stream.of("z", "k", "a").filter(mappings::hasPath)).containsExactly("z", "k");
    assertThat(Mappings.parse(mappings.toJson())).isEqualTo(mappings);
    assertThat(SerializationUtils.roundtrip(mappings)).isEqualTo(mappings);
  }

  @Test
  void declaringNothingIsNone() throws IOException {
    assertThat(parse("{'dynamic': true, 'properties': {}}")).isEqualTo(Mappings.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          []; must be a JSON object
          {'properties': []}; properties must be an object
          {'properties': {'c': 'long'}}; 'c' must be an object
          {'properties': {'c': {'path': 'p'}}}; 'c' has no type
          {'properties': {'c': {'type': 'text'}}}; unknown type 'text'
          {'properties': {'c': {'type': 'a int'}}}; unknown type 'a int'
          {'properties': {'c': {'type': 'array<void>'}}}; cannot be read as the type void
          {'properties': {'c': {'type': 'varchar(3)'}}}; cannot be read as the type varchar(3)
          {'properties': {'c': {'type': 'long', 'index': false}}}; unknown key 'index'
          {'properties': {'c': {'properties': {}}}}; dotted name
          {'properties': {'c': {'type': 'long', 'format': 'yyyy'}}}; long is not a date
          {'properties': {'c': {'type': 'date', 'format': 'hh:mm'}}}; 'c' has a bad format
          {'properties': {'a': {'type': 'ip'}, 'b': {'type': 'ip', 'path': 'a'}}}; 'a' and 'b' both
          {'dynamic': false}; at least one column
          {'dynamic': 'strict'}; true or false
          {'_id': {'path': 'order'}}; : "order"
          {'c': {'type': 'long'}}; under properties
          """)
  void refusesABadDeclaration(String json, String reason) {
    assertThatThrownBy(() -> parse(json))
        .isInstanceOf(EsqlfedException.class)
        .hasMessageStartingWith("mappings")
        .hasMessageContaining(reason);
  }

  @Test
  void refusesATypeThatNestsWithoutEnd() {
    String type = "array<".repeat(10_000) + "int" + ">".repeat(10_000);

    assertThatThrownBy(() -> parse("{'properties': {'c': {'type': '" + type + "'}}}"))
        .hasMessageContaining("nests deeper than 100");
  }

  @Test
  void aSparkSchemaKeepsItsTypesThroughJson() {
    StructType schema =
        StructType.fromDDL("d DATE, t TIMESTAMP, u DECIMAL(20,0), s ARRAY<STRUCT<`a.b``c`: INT>>");

    Mappings stored = Mappings.parse(Mappings.of(schema).toJson());

    assertThat(stored.dynamic()).isFalse();
    assertThat(stored.declared(false))
        .containsExactlyElementsOf(
            Stream.of(schema.fields()).map(f -> Column.declared(f.name(), f.dataType())).toList());
  }
}
