package io.esqlfed.metadata;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.Sample;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes a file's dialect for {@code inspect=files}, or the error if it cannot be read. */
public record DialectProbe(SchemaProbe schema) implements FileProbe<DialectProbe.FileDialect> {
  public record FileDialect(@Nullable String description, @Nullable String error)
      implements Serializable {}

  public static List<FileDialect> of(
      DatasetContext context, Cluster cluster, Format format, List<StoredFile> files) {
    List<Column> declared = FileFormat.of(format, context).declaredColumns();
    var firstRow =
        new SchemaProbe(format, new Sample(1, 0, true, false, declared, context.names()), 0);
    return new FileMetadataCache(context, cluster).get(files, new DialectProbe(firstRow));
  }

  @Override
  public Prober<FileDialect> prober(DatasetContext context) {
    Prober<FileSchema> inspector = schema.prober(context);
    return file -> {
      try {
        return new FileDialect(file.length() == 0 ? null : inspector.probe(file).dialect(), null);
      } catch (EsqlfedException e) {
        return new FileDialect(null, e.getMessage());
      }
    };
  }

  @Override
  public long bytesParsed(long fileLength) {
    return schema.bytesParsed(fileLength);
  }

  /** Errors are not cached, because they may be transient. They weigh more than any cache holds. */
  @Override
  public long weigh(FileDialect dialect) {
    return dialect.error() == null ? 100 : Integer.MAX_VALUE;
  }
}
