package io.esqlfed.console;

import io.esqlfed.EsqlfedException;
import io.esqlfed.catalog.access.Permissions;
import io.esqlfed.catalog.access.Permissions.Permit;
import io.esqlfed.catalog.access.StoredKey;
import io.esqlfed.catalog.access.Subjects;
import io.esqlfed.catalog.store.ApiKeyStore;
import io.esqlfed.catalog.store.Inventory;
import io.esqlfed.console.http.ApiKey;
import io.esqlfed.console.output.Terminal;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "keys",
    description = "Make, list and revoke the named API keys that serve takes.",
    synopsisSubcommandLabel = "COMMAND")
final class KeysCommand {
  /** Locates the catalog, which may need Hadoop's settings. */
  static final class KeysOf {
    @Mixin final CatalogOption catalog = new CatalogOption();
    @Mixin final SparkOptions sparkOptions = new SparkOptions();

    ApiKeyStore open(Shell shell) {
      return catalog.open(shell, sparkOptions.conf()).store().apiKeys();
    }
  }

  private final Shell shell;

  KeysCommand(Shell shell) {
    this.shell = shell;
  }

  @Command(description = "Make a key and print it. It cannot be shown again.")
  void create(
      @Parameters(paramLabel = "NAME") String name,
      @Option(
              names = "--dataset",
              paramLabel = "PATTERN=PRIVILEGES",
              description = "Privileges on datasets, such as sales-*=read,manage_dataset.")
          @Nullable List<String> datasets,
      @Option(
              names = "--data-source",
              paramLabel = "PATTERN=PRIVILEGES",
              description = "Privileges on data sources, such as lake=read,read_metadata.")
          @Nullable List<String> dataSources,
      @Option(
              names = "--grant",
              split = ",",
              paramLabel = "GRANT",
              description = "Any of local_files, cluster_credentials and token_file.")
          @Nullable List<String> grants,
      @Mixin KeysOf keys)
      throws IOException {
    List<Permit> permits =
        Stream.concat(
                permits(Subjects.DATASETS, datasets), permits(Subjects.DATA_SOURCES, dataSources))
            .toList();
    if (permits.isEmpty()) {
      throw new EsqlfedException("A key needs some privileges. Give --dataset or --data-source");
    }
    shell.println(
        ApiKey.create(
                keys.open(shell),
                name,
                Permissions.of(permits, grants == null ? List.of() : grants))
            .text());
  }

  @Command(description = "Show each key's name and privileges.")
  void list(@Mixin KeysOf keys) throws IOException {
    Inventory<StoredKey> all = keys.open(shell).all();
    for (Map.Entry<String, StoredKey> key : all.readable().entrySet()) {
      shell.println(Terminal.printable(key.getKey() + asOptions(key.getValue().permissions())));
    }
    all.unreadable().values().forEach(error -> shell.note("warning: " + error.getMessage()));
  }

  @Command(description = "Delete a key. A running server refuses it at once.")
  void revoke(@Parameters(paramLabel = "NAME") String name, @Mixin KeysOf keys) {
    keys.open(shell).revoke(name);
  }

  private static Stream<Permit> permits(Subjects subjects, @Nullable List<String> given) {
    return Stream.ofNullable(given).flatMap(List::stream).map(text -> permit(subjects, text));
  }

  private static Permit permit(Subjects subjects, String text) {
    int equals = text.lastIndexOf('=');
    if (equals < 0) {
      throw new EsqlfedException(
          "Write '%s' as PATTERN=PRIVILEGES, such as 'sales-*=read'".formatted(text));
    }
    return new Permit(
        subjects,
        text.substring(0, equals),
        List.of(text.substring(equals + 1).split(" *, *", -1)));
  }

  private static String asOptions(Permissions permissions) {
    var text = new StringBuilder();
    for (Permit permit : permissions.permits()) {
      text.append(
          " --%s '%s=%s'"
              .formatted(
                  permit.subjects().noun.replace(' ', '-'),
                  permit.pattern(),
                  String.join(",", permit.privileges())));
    }
    permissions.grants().stream()
        .sorted()
        .forEach(grant -> text.append(" --grant ").append(grant.word()));
    return text.toString();
  }
}
