package io.esqlfed.console.table;

import io.esqlfed.EsqlfedException;
import io.esqlfed.spark.DatasetTable;
import io.esqlfed.spark.Inspection;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * Holds the table {@code t} of a {@link TableSession}, and inspections such as {@code t.rejects}.
 *
 * <p>It is a function catalog with no functions, or Spark would answer a mistyped function with
 * "this catalog does not support functions".
 */
public final class SingleTableCatalog implements TableCatalog, FunctionCatalog {
  private String name = "";
  private String id = "";

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    this.name = name;
    this.id = options.getOrDefault(TableSession.ID_OPTION, "");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Identifier[] listTables(String[] namespace) {
    return new Identifier[] {Identifier.of(new String[0], TableSession.TABLE)};
  }

  @Override
  public Table loadTable(Identifier identifier) {
    Table table = TableSession.find(id);
    String namespace = String.join(".", identifier.namespace());
    if (namespace.isEmpty() && identifier.name().equalsIgnoreCase(TableSession.TABLE)) {
      return table;
    }
    Optional<Inspection> inspection = Inspection.named(identifier.name());
    if (namespace.equalsIgnoreCase(TableSession.TABLE)
        && inspection.isPresent()
        && table instanceof DatasetTable dataset) {
      return dataset.inspect(inspection.get());
    }
    throw new EsqlfedException(
        "There is no table %s. The files are t; see also t.files, t.columns, t.rejects, t.index and t.warnings"
            .formatted(identifier));
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 demands this overload, and later ones call it.
  public Table createTable(
      Identifier identifier,
      StructType schema,
      Transform[] partitions,
      Map<String, String> properties) {
    throw unchangeable();
  }

  @Override
  public Table alterTable(Identifier identifier, TableChange... changes) {
    throw unchangeable();
  }

  @Override
  public boolean dropTable(Identifier identifier) {
    throw unchangeable();
  }

  @Override
  public void renameTable(Identifier from, Identifier to) {
    throw unchangeable();
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return new Identifier[0];
  }

  @Override
  public UnboundFunction loadFunction(Identifier identifier) {
    throw new EsqlfedException("Spark SQL has no function " + identifier);
  }

  private static EsqlfedException unchangeable() {
    return new EsqlfedException("esqlfed query only reads t. Define datasets with esqlfed sql");
  }
}
