package io.esqlfed.discovery;

import static io.esqlfed.storage.InventedStorage.ROOT;
import static io.esqlfed.storage.InventedStorage.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.Warning;
import io.esqlfed.storage.InventedStorage;
import io.esqlfed.storage.StoredFile;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListerTest {
  private static final FileFilter NO_FILTER =
      new FileFilter(null, Instant.MIN, Instant.MAX, Subfolders.ALL, false, List.of(), null);

  private static final ListingLimits NO_LIMITS =
      new ListingLimits(Long.MAX_VALUE, Long.MAX_VALUE, 4);

  private static final TableCheck TABLES = new TableCheck(TableFolders.REFUSE, Optional.empty());

  private final InventedStorage storage = new InventedStorage(true);

  @ParameterizedTest
  @ValueSource(strings = {"s3", "s3a", "s3n"})
  void everySchemeOfS3NamesTheSameFile(String scheme) {
    var match = new Match(0, new StoredFile(scheme + "://b/a.csv", 1, 0), null, true);

    assertThat(match.identity()).isEqualTo("s3://b/a.csv");
  }

  @Test
  void keepsTheEntriesOrderAndEachFileOnce() {
    storage.with("b/2", "b/10", "b-1", "a/1");

    assertThat(files("b/2,**")).containsExactly("b/2", "a/1", "b-1", "b/10");
  }

  @ParameterizedTest
  @ValueSource(strings = {"d", "d/", "{d,missing}", "?/"})
  void aFolderMeansEverythingInIt(String resource) {
    storage.with("d/a", "d/e/b", "d/_SUCCESS", "d.csv");

    assertThat(files(resource)).containsExactly("d/a", "d/e/b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a[1].csv", "a,b.csv", "{x.csv", "_a{1,2}", "a?.csv"})
  void anExactNameIsThatFile(String name) {
    storage.with(name, "a1.csv", "a", "b.csv", "_a1");

    assertThat(files(name)).containsExactly(name);
  }

  @Test
  void aMissingNameFailsButAMissingMemberOfAGroupDoesNot() {
    storage.with("a.csv");

    assertThat(files("{a,b}.csv")).containsExactly("a.csv");
    assertThat(storage.takeRequests()).isEmpty();
    assertThatThrownBy(() -> files("a.csv,b.csv"))
        .hasMessage("No such file or folder: " + ROOT + "b.csv");
  }

  @Test
  void aHugeGroupIsListedAndNotExpanded() {
    storage.with("_7/1000/3", "_7/1000/x");

    assertThat(files("_{1..1000}/{1..1000}/{1..1000}")).containsExactly("_7/1000/3");
  }

  @Test
  void nothingMatchedSaysWhatWasExcluded() {
    storage.with("_a.csv");

    assertThatThrownBy(() -> files("*.tsv")).hasMessage("No files match *.tsv.");
    assertThatThrownBy(() -> files("*.csv"))
        .hasMessageContainingAll("No files match", "1 of 1", "_a.csv", "**/_*");
  }

  @Test
  void defaultExclusionsDropMarkersAndStagingFoldersWithOneWarning() {
    storage.with(
        "a",
        "_team=a/f",
        "_SUCCESS",
        ".a.crc",
        "x/_temporary/0/f",
        ".staging/f",
        "y/_spark_metadata/0",
        "_delta_log/0");

    Listing listing = lister("**", NO_LIMITS).list(FolderFilter.ALL);

    assertThat(names(listing.files())).containsExactly("_team=a/f", "a");
    assertThat(listing.warnings())
        .singleElement()
        .extracting(Warning::message)
        .asString()
        .contains("3 of 5", ROOT + ".staging/f", "**/.*/**");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b.csv.tmp",
        "b.csv._COPYING_",
        "~$a.csv",
        "_tmp.-ext-10000/b.csv",
        "__magic_job-1/tasks/b.csv",
        "b.inprogress",
        ".part-0-1.inprogress.bd053eb0-5ecf-4c85-8433-9eff486ac334",
        "part-0-1.inprogress.bd053eb0-5ecf-4c85-8433-9eff486ac334"
      })
  void aFileThatIsStillBeingWrittenIsExcluded(String name) {
    storage.with("d/" + name, "d/orders.inprogress.csv", "d/x.tmp.csv");

    assertThat(files("d")).containsExactly("d/orders.inprogress.csv", "d/x.tmp.csv");
  }

  @Test
  void successMarkersAndChecksumsAreExcludedWithoutAWarning() {
    storage.with("d/a", "d/.a.crc", "d/_SUCCESS", "d/._SUCCESS.crc", "d/_started_1", "e/_SUCCESS");

    Listing listing = lister("d", NO_LIMITS).list(FolderFilter.ALL);

    assertThat(listing.excluded()).hasSize(4);
    assertThat(listing.warnings()).isEmpty();
    assertThatThrownBy(() -> files("e")).hasMessageContainingAll("No files match", "e/_SUCCESS");
  }

  @Test
  void exclusionsSeeOnlyWildcardMatchesBelowThePrefix() {
    storage.with(".cache/a", ".cache/_b", ".cache/_c");

    assertThat(files(".cache/*")).containsExactly(".cache/a");
    assertThat(files(".cache/{_b,*}")).containsExactly(".cache/_b", ".cache/a");
    assertThat(lister(".cache/*,.cache/_c", NO_LIMITS).list(FolderFilter.ALL).excluded())
        .extracting(excluded -> excluded.file().name())
        .containsExactly("_b");
  }

  @Test
  void limitsNameTheirSettings() {
    storage.with("a.csv", "b.csv", "c.txt");

    assertThat(lister("*.csv", new ListingLimits(2, 3, 1)).list(FolderFilter.ALL).files())
        .hasSize(2);
    assertThatThrownBy(() -> lister("*.csv", new ListingLimits(1, 3, 1)).list(FolderFilter.ALL))
        .hasMessageContaining("spark.esqlfed.max_discovered_files");
    assertThatThrownBy(() -> lister("*.csv", new ListingLimits(2, 2, 1)).list(FolderFilter.ALL))
        .hasMessageContaining("spark.esqlfed.max_listed_objects");
  }

  @Test
  void aFolderThatThePatternRulesOutIsNotListed() {
    storage.with("2025/a", "2026/a", "2026/deep/a");

    assertThat(files("*6/a")).containsExactly("2026/a");
    assertThat(storage.takeRequests()).containsExactly("", "2026/");
  }

  @ParameterizedTest
  @ValueSource(strings = {"**", "*/*", "dt=*/*"})
  void manySmallFoldersAreListedAsOneTree(String resource) {
    storage.with(IntStream.range(0, 2500).mapToObj(i -> "dt=" + i + "/a").toList());

    assertThat(files(resource)).hasSize(2500);
    assertThat(storage.takeRequests()).hasSizeLessThanOrEqualTo(6).containsOnly("");
  }

  @Test
  void aFewBigFoldersAreListedSideBySideAndEachKeyCountsOnce() {
    List<String> names =
        IntStream.range(0, 7500)
            .mapToObj(i -> i % 5 + "/" + i % 100 + "/" + i)
            .collect(Collectors.toList());
    names.addAll(List.of("0.txt", "3.txt"));

    Listing listing = storageListing(names);

    assertThat(names(listing.files())).isEqualTo(names.stream().sorted().toList());
    assertThat(storage.takeRequests())
        .containsOnly("", "0/", "1/", "2/", "3/", "4/")
        .hasSizeLessThan(17);
  }

  @Test
  void aHugeSingleFolderIsListedOnceOver() {
    List<String> names = IntStream.range(0, 4500).mapToObj(i -> "f" + i).sorted().toList();

    assertThat(names(storageListing(names).files())).isEqualTo(names);
    assertThat(storage.takeRequests()).hasSize(5);
  }

  @Test
  void aSampleStopsAtItsSizeAndPassesOverEmptyFiles() {
    storage.add("a", 0, 0).with(IntStream.range(1000, 9000).mapToObj(i -> "d" + i + "/a").toList());

    Listing sample = lister("**", NO_LIMITS).sample(2, false);

    assertThat(names(sample.files())).containsExactly("a", "d1000/a", "d1001/a");
    assertThat(sample.isComplete()).isFalse();
    assertThat(storage.takeRequests()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"**", "*/*"})
  void aStoreThatListsInNoOrderLosesNoFileAndGivesTheSameFirstFiles(String resource) {
    List<String> names = IntStream.range(0, 7500).mapToObj(i -> i % 5 + "/" + i).sorted().toList();
    storage.shuffled().with(names);

    assertThat(files(resource)).isEqualTo(names);
    assertThat(names(lister(resource, NO_LIMITS).sample(100, false).files()).subList(0, 100))
        .isEqualTo(names.subList(0, 100));
  }

  @Property(tries = 400, seed = "11")
  void everyWayOfListingFindsWhatThePatternMatches(@ForAll Random random, @ForAll boolean isFlat) {
    List<String> names =
        Stream.generate(() -> PlainGlob.anyPath(random) + "b")
            .limit(60)
            .distinct()
            .sorted()
            .toList();
    String pattern = "*" + PlainGlob.anyPattern(random) + "b";
    List<String> matching =
        names.stream().filter(name -> PlainGlob.matches(pattern, name)).toList();
    var store = new InventedStorage(isFlat).with(names).with("first.txt");
    var lister =
        new Lister(
            random.nextBoolean() ? store.shuffled() : store,
            Resource.parse("first.txt," + pattern),
            Exclusions.of(List.of()),
            NO_FILTER,
            TABLES,
            NO_LIMITS);
    List<String> expected = Stream.concat(Stream.of("first.txt"), matching.stream()).toList();
    int size = 1 + random.nextInt(expected.size());

    Listing sample = lister.sample(size, false);

    assertThat(names(lister.list(FolderFilter.ALL).files())).as(pattern).isEqualTo(expected);
    assertThat(names(sample.files()).subList(0, size))
        .as(pattern)
        .isEqualTo(expected.subList(0, size));
    assertThat(!sample.isComplete() || sample.files().size() == expected.size()).isTrue();
  }

  private Listing storageListing(List<String> names) {
    storage.with(names);
    return lister("**", new ListingLimits(names.size(), names.size() + 5, 4))
        .list(FolderFilter.ALL);
  }

  private List<String> files(String resource) {
    return names(lister(resource, NO_LIMITS).list(FolderFilter.ALL).files());
  }

  private Lister lister(String resource, ListingLimits limits) {
    return new Lister(
        storage, Resource.parse(resource), Exclusions.DEFAULT, NO_FILTER, TABLES, limits);
  }
}
