package io.esqlfed.format.csv;

import static io.esqlfed.format.TextFixture.csv;
import static io.esqlfed.format.TextFixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.TextFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderDetectionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "101,Oslo,2026-03-01\n102,Rome,2026-03-02\n",
        "Oslo;12,5\nRome;7\n",
        "Oslo,NA,true\nRome,4,false\n",
        "01/02/2026,x\n03/04/2026,y\n",
        "007,x\n123,y\n",
        "10.0.0.1,GET\n10.0.0.2,PUT\n",
        "Ada,1990,1991\nBo,1985,2010\n",
        "Oslo,2020\nRome,2021\n",
        "0,1\n1,5\n",
        "5\n7\n",
        "A-1,Ada,NULL\nA-2,Bo,3.5\n",
        "A-1,,Ada\nA-2,3.5,Bo\n",
        "1.0 2.0\n3.0 4.0\n",
        "1,Oslo\n"
      })
  void aFirstRecordThatFitsTheRowsIsRefusedInEveryMode(String text) {
    assertThatThrownBy(csv(text).set("error_mode", "skip_row")::names)
        .hasMessageContainingAll("a.csv, line 1", "header_row=false");
    int records = text.split("\n", -1).length - 1;
    assertThat(csv(text).set("header_row", false).rows()).hasSize(records);
    assertThat(csv(text).set("header_row", true).rows()).hasSize(records - 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "land,2019,2020\nChile,5.5,6\n",
        "land,2020,2010,1990\nChile,5,6,7\n",
        "0,1,2\n5,6,7\n",
        ",0\n0,2.5\n",
        "0,1\n0.5,2\n",
        "land,0-14,15-64\nChile,5,6\n",
        "land,2026-03-01\nChile,5\n",
        "id,400.5\n1,0.25\n"
      })
  void numbersThatPeopleUseAsNamesAreAHeader(String text) {
    assertThat(csv(text).rows()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Exported: today\n\n# Units: kg\nitem,n\npen,2\n",
        "# Exported by a, b\nitem,n\npen,2\n",
        "#note,\n# 5\" pipe, \"open\nitem,n\npen,2\n",
        "#Version: 1.0\n#Fields: item n\npen,2\n",
        "#Fields: item n\nitem,n\npen,2\n",
        "# a, b\nitem;n\npen;2\n"
      })
  void hashLinesAboveTheHeaderAreComments(String text) {
    TextFixture table = csv(text).withSizes(5, 16);
    assertThat(table.names()).containsExactly("item", "n");
    assertThat(table.rows()).containsExactly(row("pen", 2L));
  }

  @Test
  void aHashLineThatHeadsTheRowsIsTheHeader() {
    assertThat(csv("#,Name,Type\na,b,c\n").names()).containsExactly("#", "Name", "Type");
    assertThat(csv("## v4\n#id,name\nx,Ada\n").names()).containsExactly("#id", "name");
    assertThat(csv("# x,y\n1,2\n3,4\n").rows()).hasSize(2);
    assertThat(csv("#hex,name\n#f00,red\n#0f0,green\n").rows()).hasSize(2);
    assertThat(csv("# colours\n#f00,red\nblue,x\n").set("header_row", false).rows()).hasSize(2);
  }

  @Test
  void aHashLineThatMayBeEitherIsRefused() {
    assertThatThrownBy(csv("# made by a, b\nname,city\nAda,Oslo\n")::names)
        .hasMessageContainingAll("line 1", "skip_rows=1", "comment=''");
  }

  @Test
  void aHeaderWithNoRowsStillNamesItsColumns() {
    assertThat(csv("k,old,\n").names()).containsExactly("k", "old");
  }

  @Test
  void skipRowsCountsHashLines() {
    assertThat(csv("# a\n# b\nitem,n\npen,2\n").set("skip_rows", 2).names())
        .containsExactly("item", "n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Sales/Day;Buyer;Sum/15.03.2026;Ada;1.234,50/16.03.2026;Bo;12,75/ | 1
          Konto;Giro/Saldo;1.020,50//Tag;Text;Sum/31.03.2026;Miete;-7,25/  | 2
          Report,,/Account,12,/,,/day,text,sum/2026-03-01,rent,7/          | 3
          Account,12,/day,text,sum/2026-03-01,rent,7/                      | 1
          Sales, March, 2026//item,n/pen,4/                                | 1
          Report,March//item,n/pen,4/ink,5/                                | 1
          """)
  void aPreambleIsRefusedInEveryModeWithItsLength(String lines, int records) {
    assertThatThrownBy(csv(lines.replace('/', '\n')).set("error_mode", "skip_row")::rows)
        .hasMessageContaining("Set skip_rows=" + records + ".");
  }

  @ParameterizedTest
  @ValueSource(strings = {",kg,", "Item,Weight,Price", "name,[kg],[kg]", "----,----,----"})
  void aRowOfUnitsIsRefusedUntilItIsSkipped(String units) {
    String text = "item,n,price\n" + units + "\npen,2,0.5\nink,3,1.5\n";
    assertThatThrownBy(csv(text)::names).hasMessageContainingAll("line 2", "units_row=true");
    assertThat(csv(text).set("units_row", true).withSizes(5, 16).rows())
        .containsExactly(row("pen", 2L, 0.5), row("ink", 3L, 1.5));
    assertThat(csv(text).set("units_row", false).rows()).hasSize(3);
  }

  @Test
  void aHeaderBelowATitleOfTwoCellsIsNotTakenForUnits() {
    assertThatThrownBy(csv("Sales,,Printed today\nid,name,n\n1,a,5\n2,b,6\n")::names)
        .hasMessageContaining("Set skip_rows=1.");
  }

  @Test
  void oneColumnOfDecimalCommasNamesTheDelimiter() {
    assertThatThrownBy(csv("Betrag\n1,5\n2,75\n")::names)
        .hasMessageContaining("Set delimiter=';'.");
  }

  @Test
  void aFirstRowWithoutValuesIsNoRowOfUnits() {
    assertThat(csv("item,n,price\npad,?,?\npen,2,0.5\nink,3,1.5\n").rows()).hasSize(3);
    assertThat(csv("item,n\n,\npen,2\n").set("units_row", true).rows()).hasSize(1);
  }

  @Test
  void aBadRowAfterABlankLineIsNoHeader() {
    assertThat(csv("k,n\na,1\n\nb,unknown\nc,2\n").rows()).hasSize(3);
  }

  @Test
  void aDeclaredSchemaNeedsOneOfItsNamesInTheHeader() {
    assertThatThrownBy(csv("1,ada\n2,bo\n").declare("id int, name string")::rows)
        .hasMessageContaining("Set header_row=false,");
    assertThatThrownBy(csv("a,b\n2,bo\n").declare("id int, name string")::rows)
        .hasMessageContaining("header_row=false and skip_rows=1");
  }

  @Test
  void aSchemaInSparksOrderRefusesAnotherNameAtAColumnsPosition() {
    assertThatThrownBy(csv("id,eur\n2,20\n").declare("id int, amount int")::rows)
        .hasMessageContainingAll("a.csv", "\"eur\"", "`amount`", "path");
    assertThat(csv("id\n2\n").declare("id int, amount int").rows()).containsExactly(row(2L, null));
    assertThat(csv("amount,id,more\n5,2,x\n").declare("id int, amount int").rows())
        .containsExactly(row(2L, 5L));
  }
}
