package io.esqlfed.dataset;

import io.esqlfed.partition.AddedColumn;
import io.esqlfed.schema.Mappings;
import io.esqlfed.setting.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides which columns the settings add to a dataset's table. */
public final class AddedColumns {
  private AddedColumns() {}

  /**
   * Returns the columns in the table's order.
   *
   * @param infersCorruptColumn is true if inference met broken records, and so added Spark's column
   *     for them
   */
  public static List<AddedColumn> of(
      DatasetContext context, Format format, boolean infersCorruptColumn) {
    DatasetDefinition definition = context.definition();
    List<AddedColumn> added = new ArrayList<>();
    definition
        .find(Settings.RESCUED_COLUMN)
        .ifPresent(name -> added.add(new AddedColumn(name, AddedColumn.Content.RESCUED)));
    boolean hasSparksColumn =
        declaresPermissiveColumn(context, format)
            || (infersCorruptColumn && definition.followsSparksPermissive());
    definition
        .find(Settings.CORRUPT_RECORD_COLUMN)
        .or(
            () ->
                Optional.of(definition.get(Settings.PERMISSIVE_COLUMN))
                    .filter(name -> hasSparksColumn))
        .ifPresent(name -> added.add(new AddedColumn(name, AddedColumn.Content.CORRUPT_RECORD)));
    definition
        .find(Settings.FILE_COLUMN)
        .ifPresent(name -> added.add(new AddedColumn(name, AddedColumn.Content.FILE)));
    return added;
  }

  /** A format that is not text has no broken records, and no text to keep for a bad value. */
  static boolean implyPermissive(DatasetContext context, Format format) {
    DatasetDefinition definition = context.definition();
    return definition.isSet(Settings.CORRUPT_RECORD_COLUMN)
        ? Settings.ENCODING.formats().contains(format)
        : !definition.isSet(Settings.ERROR_MODE) && declaresPermissiveColumn(context, format);
  }

  /** A declaration with a path reads the files' own column of that name. */
  private static boolean declaresPermissiveColumn(DatasetContext context, Format format) {
    Mappings mappings = context.definition().mappings();
    String name = context.definition().get(Settings.PERMISSIVE_COLUMN);
    return Settings.PERMISSIVE_COLUMN.formats().contains(format)
        && !mappings.hasPath(name)
        && mappings.declared(false).stream().anyMatch(column -> column.name().equals(name));
  }
}
