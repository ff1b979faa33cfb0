package io.esqlfed.plan;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.discovery.Listing;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.StoredFile;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Detects a dataset's format from file names, and checks later listings against it. */
final class FormatCheck {
  private FormatCheck() {}

  /**
   * Returns the format of the setting, or else of the first file; {@link #check} tests the rest.
   * The pattern is not needed, since each match has its extension too, unless that ends a folder
   * name.
   */
  static Format detect(DatasetDefinition definition, List<StoredFile> files) {
    return definition
        .find(Settings.FORMAT)
        .or(
            () ->
                files.stream().flatMap(file -> Format.ofFileName(file.name()).stream()).findFirst())
        .orElseThrow(() -> unknownExtension(files.get(0)));
  }

  static void check(DatasetDefinition definition, Format format, Listing listing) {
    boolean isExplicit = definition.find(Settings.FORMAT).isPresent();
    for (StoredFile file : listing.files()) {
      if (file.length() == 0) {
        continue;
      }
      Format own = Format.ofFileName(file.name()).orElse(null);
      if (own == null && !isExplicit) {
        throw unknownExtension(file);
      } else if (own != null && own != format) {
        throw new EsqlfedException(
            "%s is named as %s, but %s %s. A dataset has one format: narrow the resource, or add the file to file_exclusions."
                .formatted(
                    file.path(),
                    own.label(),
                    isExplicit ? "format is set to" : "other files are",
                    format.label()));
      }
    }
  }

  private static EsqlfedException unknownExtension(StoredFile file) {
    String labels = Stream.of(Format.values()).map(Format::label).collect(Collectors.joining(", "));
    return new EsqlfedException(
        "The name of %s does not show its format. Set format to %s, or narrow the resource."
            .formatted(file.path(), labels.replaceFirst("(.*),", "$1 or")));
  }
}
