package io.esqlfed.schema;

import static io.esqlfed.schema.Inspected.file;
import static io.esqlfed.schema.Inspected.resolve;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class SchemaConflictsTest {
  private static final List<Column> V_AS_DATE = List.of(Column.declared("v", DataTypes.DateType));

  @Test
  void strictNamesBothFilesAndTheColumn() {
    assertThatThrownBy(() -> strict(List.of(), "k int, v int", "k int, v bigint"))
        .hasMessageContainingAll("Column v", "INT in first", "BIGINT in second");
    assertThatThrownBy(() -> strict(List.of(), "k int", "k int, v int"))
        .hasMessageContaining("Column v is in second but not in first");
  }

  @Test
  void strictMindsNeitherOrderNorEmptyNorDeclaredColumns() {
    assertThatCode(
            () ->
                strict(
                    V_AS_DATE,
                    "k int, v int, e? string, s array<struct<a:int,b:int>>",
                    "s array<struct<b:int,a:int>>, e date, v date, k int"))
        .doesNotThrowAnyException();
  }

  @Test
  void aHeaderThatSharesNoNameIsRefusedAndOneSharedNameIsEnough() {
    assertThatThrownBy(
            () -> related(file("a", "k int"), file("b", "k int"), file("c", "7 int, x int")))
        .hasMessageContainingAll("The first row of c ", "header_row");
    assertThatCode(() -> related(file("a", "k int"), file("b", "k int, x int"), file("c", "")))
        .doesNotThrowAnyException();
  }

  @Test
  void aTypeThatNoFileConvertsFromFailsInEveryMode() {
    assertThatThrownBy(() -> convertible(true, file("a", "v boolean")))
        .hasMessageContainingAll("Column v", "BOOLEAN in a");
  }

  @Test
  void aTypeThatSomeFilesConvertFromIsLeftToALenientMode() {
    var files = new InspectedFile[] {file("a", "v date"), file("b", "v boolean")};
    assertThatCode(() -> convertible(true, files)).doesNotThrowAnyException();
    assertThatThrownBy(() -> convertible(false, files))
        .hasMessageContainingAll("BOOLEAN in b", "error_mode");
  }

  private static void strict(List<Column> declared, String first, String second) {
    SchemaConflicts.requireSameColumns(
        resolve(declared, file("first", first), file("second", second)));
  }

  private static void related(InspectedFile... files) {
    SchemaConflicts.requireRelatedHeaders(
        List.of(files),
        SchemaMerge.merge(List.of(files), NameMatching.EXACT, Inspected.NO_LIMIT, false));
  }

  private static void convertible(boolean lenient, InspectedFile... files) {
    SchemaConflicts.requireConvertible(
        resolve(V_AS_DATE, files), (type, column) -> type.equals(column.type()), lenient);
  }
}
