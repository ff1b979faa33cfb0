package io.esqlfed.schema;

import static io.esqlfed.schema.Inspected.declared;
import static io.esqlfed.schema.Inspected.describe;
import static io.esqlfed.schema.Inspected.file;
import static io.esqlfed.schema.Inspected.resolve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.Warning;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class ResolutionTest {
  private static final List<Column> NOTHING = List.of();

  @Test
  void columnsMergeInOrderOfFirstAppearanceAndWiden() {
    var columns = resolve(NOTHING, file("1", "b int, a int"), file("2", "c date, b double"));
    assertThat(describe(columns)).isEqualTo("b double, a int, c date");
  }

  @Test
  void aFileWithNoValueDoesNotAffectTheType() {
    var columns = resolve(NOTHING, file("1", "a? string"), file("2", "a int"), file("3", ""));
    assertThat(describe(columns)).isEqualTo("a int");
    assertThat(columns.get(0).found().lackingFiles()).isZero();
  }

  @Test
  void namesThatDifferInCaseAreOneColumnUnlessOneFileHasBoth() {
    assertThat(describe(resolve(NOTHING, file("1", "userId int"), file("2", "userid bigint"))))
        .isEqualTo("userId bigint");
    assertThat(describe(resolve(NOTHING, file("1", "a int, A date, a_2 int"))))
        .isEqualTo("a int, A_3 date, a_2 int");
  }

  @Test
  void anExactMatchThatALaterFileBringsWinsForEarlierFilesToo() {
    var columns =
        resolve(NOTHING, file("1", "ID int"), file("2", "id date"), file("3", "ID int, id date"));
    assertThat(describe(columns)).isEqualTo("ID int, id_2 date");
  }

  @Test
  void exactMatchingKeepsNameVariantsApart() {
    var files = List.of(file("1", "a int"), file("2", "A date"));
    assertThat(SchemaMerge.merge(files, NameMatching.EXACT, Inspected.NO_LIMIT, false))
        .extracting(column -> column.source().dotted())
        .containsExactly("a", "A");
  }

  @Test
  void aDeclaredColumnKeepsItsPositionAndNewOnesComeLast() {
    var declared =
        List.of(
            Column.declared("extra", DataTypes.DateType), declared("n", "B", DataTypes.LongType));
    var columns = resolve(declared, file("1", "a int, b string, c int"));
    assertThat(describe(columns)).isEqualTo("a int, n bigint, c int, extra date");
    assertThat(columns.get(1).column().source()).hasToString("b");
  }

  @Test
  void anInferredColumnGivesWayToADeclaredName() {
    var declared = List.of(declared("a", "b", DataTypes.LongType));
    assertThat(describe(resolve(declared, file("1", "a date, b int"))))
        .isEqualTo("a_2 date, a bigint");
  }

  @Test
  void declaredNamesThatSparkCannotTellApartAreRefused() {
    var declared =
        List.of(Column.declared("a", DataTypes.LongType), Column.declared("A", DataTypes.LongType));
    assertThatThrownBy(() -> resolve(declared)).hasMessageContaining("spark.sql.caseSensitive");
  }

  @Test
  void theMergedSchemaMayReachTheLimitButNotPassIt() {
    var files = List.of(file("1", "a int, b int"), file("2", "c int"));
    assertThat(SchemaMerge.merge(files, NameMatching.EXACT, new FieldLimit(3, false), false))
        .hasSize(3);
    assertThatThrownBy(
            () -> SchemaMerge.merge(files, NameMatching.EXACT, new FieldLimit(2, false), false))
        .hasMessageContaining("schema_max_fields");
  }

  @Test
  void inJsonTheLimitCountsObjectsAndNestedFields() {
    var files = List.of(file("1", "a.b.c int"), file("2", "a.d array<struct<e:int>>"));
    assertThat(SchemaMerge.merge(files, NameMatching.EXACT, new FieldLimit(5, true), false))
        .hasSize(2);
    assertThatThrownBy(
            () -> SchemaMerge.merge(files, NameMatching.EXACT, new FieldLimit(4, true), false))
        .hasMessageContainingAll("schema_max_fields", "keyword");
  }

  @Test
  void wideningToTextWarnsAndWideningToANumberDoesNot() {
    var files = new InspectedFile[] {file("x", "a int, b int"), file("y", "a string, b double")};
    assertThat(warnings(NOTHING, false, files))
        .singleElement()
        .asString()
        .contains("Column a", "INT in x", "STRING in y", "strict");
  }

  @Test
  void aMissingColumnWarnsWhenDeclaredOrExpectedInEveryFile() {
    var files = new InspectedFile[] {file("x", "a int, b int"), file("y", "a int")};
    assertThat(warnings(NOTHING, false, files)).isEmpty();
    assertThat(warnings(NOTHING, true, files)).containsExactly("Column b is missing from y.");
    assertThat(warnings(List.of(Column.declared("b", DataTypes.LongType)), false, files))
        .containsExactly("Column b is missing from y.");
  }

  private static List<String> warnings(
      List<Column> declared, boolean expectsEveryColumn, InspectedFile... files) {
    return SchemaWarnings.of(
            List.of(files), resolve(declared, files), NameMatching.IGNORE_CASE, expectsEveryColumn)
        .stream()
        .map(Warning::message)
        .toList();
  }
}
