package io.esqlfed.plan;

import static io.esqlfed.filter.Predicate.Operator.EQ;
import static io.esqlfed.plan.InventedDataset.DECLARED;
import static io.esqlfed.plan.InventedDataset.and;
import static io.esqlfed.plan.InventedDataset.is;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.esqlfed.ColumnPath;
import io.esqlfed.Warning;
import io.esqlfed.filter.Predicate;
import io.esqlfed.partition.FileConstants;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.read.OutputColumn;
import io.esqlfed.read.Scans;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ExactType;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.storage.InventedStorage;
import io.esqlfed.storage.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionColumnsTest {
  private final InventedStorage storage = new InventedStorage(true);

  @Test
  void keysFollowTheFileColumnsAndAreNullWhereAPathLacksThem() {
    storage.with("a.csv", "y=2026/dt=2026-03-01/a.csv", "y=2027/ok=true/a.csv");

    var dataset = InventedDataset.of(storage, "**", "mappings", DECLARED);

    assertThat(dataset.columns().schema().catalogString())
        .isEqualTo("struct<t:timestamp,region:string,n:bigint,y:int,dt:date,ok:boolean>");
    assertThat(values(dataset, 2).keys())
        .containsOnly(entry("y", 2027L), entry("dt", null), entry("ok", 1L));
    assertThat(SerializationUtils.clone(dataset.columns())).isEqualTo(dataset.columns());
  }

  @Test
  void keysThatSparkCannotTellApartAreOne() {
    var dataset = InventedDataset.of(storage.with("Year=1/a.csv", "year=2/a.csv"), "**");

    assertThat(dataset.columns().schema().fieldNames()).containsExactly("Year");
    assertThat(dataset.select(is("Year", EQ, 2L))).containsExactly("year=2/a.csv");
    assertThat(dataset.files().keyTypes(NameMatching.EXACT).byKey().keySet())
        .containsExactly("Year", "year");
  }

  @Test
  void aKeyNamedLikeAFileColumnStepsAsideAndFillsIt() {
    DatasetFiles files = InventedDataset.of(storage.with("YEAR=2026/a.csv"), "**").files();
    Column year =
        Column.inferred(
            ColumnPath.of("year"), ColumnPath.of("year"), new ExactType(DataTypes.LongType, true));

    PartitionColumns columns =
        InventedDataset.of(files, Scans.context(InventedDataset.definition("**")), List.of(year))
            .columns();

    assertThat(columns.schema().fieldNames()).containsExactly("year", "_partition.YEAR");
    StoredFile file = files.files().get(0);
    assertThat(columns.constantsOf(file))
        .isEqualTo(
            new FileConstants(
                file, Map.of("_partition.YEAR", 2026L), Map.of("year", "2026"), Map.of()));
    assertThat(columns.evaluatesFully(is("year", EQ, 1L))).isFalse();
  }

  @Test
  void aDeclaredColumnWithAKeysNameIsThatKey() {
    var dataset =
        InventedDataset.of(storage.with("region=03/n=007/a.csv"), "**", "mappings", DECLARED);

    assertThat(dataset.columns().schema().fieldNames()).containsExactly("t", "region", "n");
    assertThat(dataset.columns().columns())
        .extracting(Column::origin)
        .containsExactly(
            Column.Origin.DECLARED, Column.Origin.PARTITION_KEY, Column.Origin.PARTITION_KEY);
    assertThat(values(dataset, 0).keys())
        .containsOnly(entry("region", UTF8String.fromString("03")), entry("n", 7L));
  }

  @Test
  void aPathOrABindingMakesADeclaredColumnTheFiles() {
    storage.with("region=eu/a.csv");
    String withPath =
        "{\"properties\": {\"region\": {\"type\": \"keyword\", \"path\": \"region\"}}}";

    for (var dataset :
        List.of(
            InventedDataset.of(storage, "**", "mappings", withPath),
            InventedDataset.of(storage, "**", "mappings", DECLARED, "partition_spec", "region"))) {
      assertThat(dataset.columns().schema().fieldNames()).contains("region", "_partition.region");
    }
  }

  @Test
  void aValueThatDoesNotFitItsDeclaredTypeFails() {
    var dataset = InventedDataset.of(storage.with("n=x/a.csv"), "**", "mappings", DECLARED);

    assertThatThrownBy(() -> dataset.select(is("n", EQ, 1L)))
        .hasMessageContainingAll("n=x/a.csv", "BIGINT", "mappings");
  }

  @ParameterizedTest
  @ValueSource(strings = {"k=x", "k=9/other=1", "k=99999999999"})
  void aPathThatTheSampleDidNotForeseeNamesTheSetting(String folders) {
    storage.with("k=7/a.csv", folders + "/a.csv");
    var dataset =
        InventedDataset.of(storage, "**", "mappings", DECLARED, "partition_sample_size", "1");

    assertThatThrownBy(() -> dataset.select(Predicate.all()))
        .hasMessageContainingAll(folders, "partition_sample_size");
  }

  @Test
  void aPaddedNumberPastTheSampleIsNeitherPrunedNorMerged() {
    storage.with("a/k=7/a.csv", "b/k=007/a.csv");
    var dataset =
        InventedDataset.of(storage, "**", "mappings", DECLARED, "partition_sample_size", "1");

    assertThatThrownBy(() -> dataset.select(is("k", EQ, 8L)))
        .hasMessageContainingAll("007", "partition_sample_size");
  }

  @Test
  void fileFieldsFollowThePrunedStruct() {
    var dataset = InventedDataset.of(storage.add("d/a.csv", 4, 1_500), "**");
    StructType pruned =
        StructType.fromDDL("_file STRUCT<modified: TIMESTAMP, directory: STRING, size: BIGINT>");

    var struct = (OutputColumn.Assembled) OutputColumn.of(pruned, dataset.columns()).get(0);
    assertThat(struct.fields())
        .extracting(field -> ((OutputColumn.Constant) field).value().apply(values(dataset, 0)))
        .containsExactly(1L, UTF8String.fromString("mem://b/d"), 4L);
  }

  @Test
  void noOtherStructIsTakenForTheFileColumn() {
    var dataset = InventedDataset.of(storage.with("a.csv"), "**");

    assertThatThrownBy(
            () ->
                OutputColumn.of(StructType.fromDDL("user STRUCT<name: STRING>"), dataset.columns()))
        .hasMessageContaining("no column user");
  }

  @Test
  void onlyKeysAndFileFieldsAreAnsweredWholly() {
    PartitionColumns columns =
        InventedDataset.of(
                storage.with("year=2026/a.csv"),
                "**",
                "mappings",
                DECLARED,
                "partition_spec",
                "year(t)")
            .columns();

    assertThat(columns.evaluatesFully(and(is("year", EQ, 1L), is("_file.name", EQ, "a")))).isTrue();
    assertThat(columns.evaluatesFully(is("t", EQ, 1L))).isFalse();
    assertThat(Stream.of("year", "t", "n").filter(name -> columns.prunesBy(ColumnPath.of(name))))
        .containsExactly("year", "t");
  }

  @ParameterizedTest
  @CsvSource({"Year=year(t), key Year", "year(T), column T", "year(region), STRING"})
  void aBindingThatCannotBeUsedIsAWarning(String spec, String reason) {
    var dataset =
        InventedDataset.of(
            storage.with("year=2026/a.csv"), "**", "mappings", DECLARED, "partition_spec", spec);

    assertThat(dataset.columns().warnings())
        .singleElement()
        .extracting(Warning::message)
        .asString()
        .contains("partition_spec", reason);
    assertThat(dataset.select(is("t", EQ, 0L))).hasSize(1);
  }

  private static FileConstants values(InventedDataset dataset, int file) {
    return dataset.columns().constantsOf(dataset.files().files().get(file));
  }
}
