package io.esqlfed.storage.hadoop;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.RemoteBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StorageErrors.Action;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.local.LocalStorage;
import io.esqlfed.storage.s3.S3Access;
import io.esqlfed.storage.s3.S3Credentials;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;

/** Uses Hadoop with the cluster's or a data source's credentials, and NIO for local paths. */
public final class HadoopStorage implements Storage {
  private static final long serialVersionUID = 1L;

  private interface ListCall {
    RemoteIterator<? extends FileStatus> apply(FileSystem fileSystem, Path path) throws IOException;
  }

  interface ClientCall<T> {
    T apply(Client client, Path path) throws IOException;
  }

  private final Connection connection;
  private final LocalStorage local = LocalStorage.INSTANCE;

  private HadoopStorage(Connection connection) {
    this.connection = connection;
  }

  /** Returns the cluster's own storage. With a null {@code region}, S3's region is discovered. */
  public static HadoopStorage of(Configuration conf, @Nullable String region) {
    var access = new S3Access(null, null, region, S3Credentials.Ambient.CLUSTER);
    return new HadoopStorage(new Connection(conf, access, false));
  }

  /** Returns a named data source's storage, whose only remote store is S3, through S3A. */
  public static HadoopStorage of(Configuration conf, S3Access access) {
    return new HadoopStorage(new Connection(conf, access, true));
  }

  @Override
  public String identity() {
    return connection.identity();
  }

  @Override
  public String qualify(String text) {
    Location location = Location.parse(text);
    String scheme = location.scheme().isEmpty() ? connection.defaultScheme() : location.scheme();
    if (scheme.isEmpty() || scheme.equals("file")) {
      return local.qualify(text);
    } else if (connection.isNamed() && !location.isS3()) {
      throw new EsqlfedException(
          "An S3 data source cannot read " + text + ". Use s3://, or the data source default.");
    } else if (location.isS3() && location.authority().isEmpty()) {
      throw new EsqlfedException(text + " names no bucket. Write it as s3://bucket/key.");
    }
    return run(
        Action.LISTING,
        text,
        (client, path) -> HadoopEntries.text(client.fileSystem().makeQualified(path)));
  }

  @Override
  public Optional<Entry> find(String path) {
    if (Location.isLocal(path)) {
      return local.find(path);
    }
    return run(
        Action.READING,
        path,
        (client, target) -> {
          try {
            return Optional.of(HadoopEntries.of(client.fileSystem().getFileStatus(target)));
          } catch (FileNotFoundException missing) {
            return Optional.empty();
          } catch (IOException e) {
            // S3A sends a HEAD, and if there is no such key, a LIST to look for a folder.
            var failure = new HadoopFailure(e, Location.parse(path));
            if (failure.isUnexplainedBadRequest()) {
              list(path + "/", entry -> false);
            }
            throw failure.toError(
                failure.hasCode() ? Action.LISTING : Action.READING, client.secrets());
          }
        });
  }

  @Override
  @SuppressWarnings("deprecation") // S3A answers it with one LIST; getFileStatus adds a HEAD.
  public boolean isFolder(String path) {
    return Location.isLocal(path)
        ? local.isFolder(path)
        : run(Action.LISTING, path, (client, target) -> client.fileSystem().isDirectory(target));
  }

  @Override
  public void list(String folder, Visitor visitor) {
    if (Location.isLocal(folder)) {
      local.list(folder, visitor);
    } else {
      visit(folder, FileSystem::listStatusIterator, visitor);
    }
  }

  @Override
  public boolean isFlat(String folder) {
    return !Location.isLocal(folder)
        && run(Action.LISTING, folder, (client, path) -> client.isS3A());
  }

  @Override
  public void listTree(String folder, Visitor visitor) {
    visit(folder, (fileSystem, path) -> fileSystem.listFiles(path, true), visitor);
  }

  @Override
  public FileBytes open(StoredFile file) {
    return file.isRemote() ? new RemoteBytes(file, new HadoopRanges(this, file)) : local.open(file);
  }

  @Override
  public List<String> fileNames(String folder) {
    return Location.isLocal(folder) ? local.fileNames(folder) : Storage.super.fileNames(folder);
  }

  @Override
  public Optional<byte[]> read(String path) {
    return Location.isLocal(path)
        ? local.read(path)
        : run(
            Action.READING, path, (client, target) -> SmallFiles.read(client.fileSystem(), target));
  }

  @Override
  public void write(String path, byte[] content, boolean overwrite) {
    if (Location.isLocal(path)) {
      local.write(path, content, overwrite);
    } else {
      run(
          Action.WRITING,
          path,
          (client, target) -> {
            SmallFiles.write(client.fileSystem(), target, content, overwrite);
            return true;
          });
    }
  }

  @Override
  public void delete(String path) {
    if (Location.isLocal(path)) {
      local.delete(path);
    } else {
      run(Action.WRITING, path, (client, target) -> client.fileSystem().delete(target, false));
    }
  }

  <T> T run(Action action, String path, ClientCall<T> call) {
    Location location = Location.parse(path);
    Client client = acquire(action, location);
    try {
      return call.apply(client, Client.path(location));
    } catch (IOException | RuntimeException | NoClassDefFoundError e) {
      throw new HadoopFailure(e, location).toError(action, client.secrets());
    } finally {
      client.release();
    }
  }

  private Client acquire(Action action, Location location) {
    try {
      return Clients.SHARED.acquire(connection, location);
    } catch (IOException | RuntimeException | NoClassDefFoundError e) {
      throw new HadoopFailure(e, location).toError(action, List.of());
    }
  }

  private void visit(String folder, ListCall list, Visitor visitor) {
    run(
        Action.LISTING,
        folder,
        (client, path) -> {
          RemoteIterator<? extends FileStatus> statuses;
          try {
            statuses =
                list.apply(
                    client.fileSystem(), client.isS3A() ? IrregularKeys.listingAll(path) : path);
          } catch (FileNotFoundException missing) {
            return false;
          }
          boolean wanted = true;
          boolean hidesKeys = false;
          while (wanted && statuses.hasNext()) {
            FileStatus status = statuses.next();
            Entry entry = HadoopEntries.of(status);
            // When Hadoop is asked to list a file, it returns that file.
            if (entry.path().length() > folder.length()
                && (!client.isS3A() || entry.path().startsWith(folder))) {
              wanted = visitor.visit(entry);
            } else {
              hidesKeys |= client.isS3A() && IrregularKeys.isFromIrregularKey(status, path);
            }
          }
          return wanted && hidesKeys && IrregularKeys.visit(client.fileSystem(), folder, visitor);
        });
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HadoopStorage that && identity().equals(that.identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }

  @Override
  public String toString() {
    return "HadoopStorage";
  }
}
