package io.esqlfed.plan;

import io.esqlfed.EsqlfedException;
import io.esqlfed.compression.ZippedFile;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.discovery.Listing;
import io.esqlfed.setting.Codec;
import io.esqlfed.setting.ForeignFormat;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Detects a dataset's format from its files, and checks later listings against it. */
record FormatCheck(Format format, Basis basis) {
  /** Says what showed the format. */
  enum Basis {
    SETTING,
    NAMES,
    /** No name shows it, but the first file's content does. */
    CONTENT,
    /** There was no file. */
    NOTHING
  }

  /**
   * Takes the format from the setting, or else from the first file that shows one; {@link #check}
   * tests the rest. The pattern is not needed, since each match has its extension too, unless that
   * ends a folder name.
   */
  static FormatCheck detect(DatasetDefinition definition, List<StoredFile> files, Storage storage) {
    Optional<Format> set = definition.find(Settings.FORMAT);
    if (set.isPresent()) {
      return new FormatCheck(set.get(), Basis.SETTING);
    } else if (files.isEmpty()) {
      return definition
          .knownFormat()
          .map(implied -> new FormatCheck(implied, Basis.NAMES))
          .orElse(new FormatCheck(Format.ofNoFiles(), Basis.NOTHING));
    }
    StoredFile first = files.get(0);
    return files.stream()
        .flatMap(file -> Format.ofFileName(file.name()).stream())
        .findFirst()
        .map(named -> new FormatCheck(named, Basis.NAMES))
        .or(() -> ofContent(first, storage).map(found -> new FormatCheck(found, Basis.CONTENT)))
        .orElseThrow(() -> unknownExtension(first));
  }

  static FormatCheck expecting(Format known) {
    return new FormatCheck(known, known.hasMagic() ? Basis.CONTENT : Basis.NAMES);
  }

  /** A file's first bytes may show its format, and so may the name of the file in a zip archive. */
  private static Optional<Format> ofContent(StoredFile file, Storage storage) {
    ForeignFormat.refuseByName(file.path());
    try (FileBytes bytes = storage.open(file);
        var in =
            new BufferedInputStream(
                bytes.stream(0, ForeignFormat.MAGIC_LENGTH), ForeignFormat.MAGIC_LENGTH)) {
      in.mark(ForeignFormat.MAGIC_LENGTH);
      String hex = HexFormat.of().formatHex(in.readNBytes(ForeignFormat.MAGIC_LENGTH));
      in.reset();
      if (Codec.ofMagic(hex).equals(Optional.of(Codec.ZIP))) {
        try (var zipped = ZippedFile.open(in, file.path())) {
          return Format.ofFileName(zipped.name());
        }
      } else if (!Codec.isNamedBy(file.name())) {
        ForeignFormat.refuseByMagic(file.path(), hex);
      }
      return Format.ofMagic(hex);
    } catch (IOException e) {
      throw new EsqlfedException("Cannot read " + file.path() + ": " + e.getMessage(), e);
    }
  }

  void check(DatasetDefinition definition, Listing listing) {
    for (StoredFile file : DatasetFiles.nonEmpty(listing)) {
      String name = file.name();
      Format own = Format.ofFileName(name).orElse(null);
      if (basis == Basis.NOTHING) {
        throw new EsqlfedException(
            file.path()
                + " arrived after the dataset was loaded with no files. Load it again, or set format.");
      } else if (own == null) {
        ForeignFormat.refuseByName(file.path());
        if (!takesUnnamed(name)) {
          throw unknownExtension(file);
        }
      } else if (basis == Basis.SETTING
          ? !format.reads(own, definition.isSet(Settings.DELIMITER))
          : own != format) {
        throw new EsqlfedException(
            "%s is named as %s, but %s %s. A dataset has one format: narrow the resource, or add the file to file_exclusions."
                .formatted(
                    file.path(),
                    own.label(),
                    basis == Basis.SETTING ? "format is set to" : "other files are",
                    format.label()));
      }
    }
  }

  /** Returns whether a file is read although its name shows no format. */
  private boolean takesUnnamed(String name) {
    if (basis == Basis.SETTING) {
      return true;
    } else if (format.hasMagic()) {
      // The reader refuses a file that is not in its format.
      return basis == Basis.CONTENT || !name.contains(".");
    }
    return Codec.ofFileName(name).equals(Optional.of(Codec.ZIP));
  }

  private static EsqlfedException unknownExtension(StoredFile file) {
    String labels = Stream.of(Format.values()).map(Format::label).collect(Collectors.joining(", "));
    return new EsqlfedException(
        "The name of %s does not show its format. Set format to %s, or narrow the resource."
            .formatted(file.path(), labels.replaceFirst("(.*),", "$1 or")));
  }
}
