package io.esqlfed.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds file names without content for planning, and records what listing would cost on S3. */
public class InventedStorage implements Storage {
  public static final String ROOT = "mem://b/";

  private static final long serialVersionUID = 1L;
  private static final int PAGE = 1000;
  private static final AtomicInteger MADE = new AtomicInteger();

  private final String identity = "invented-" + MADE.incrementAndGet();
  private final boolean isFlat;
  private final NavigableMap<String, StoredFile> files = new TreeMap<>(Location.ORDER);
  private final Queue<String> requests = new ConcurrentLinkedQueue<>();
  private boolean isShuffled;

  public InventedStorage(boolean isFlat) {
    this.isFlat = isFlat;
  }

  /** Makes listings unordered, as they are on S3 Express. */
  public InventedStorage shuffled() {
    isShuffled = true;
    return this;
  }

  /** Adds files of one byte. */
  public InventedStorage with(String... names) {
    return with(List.of(names));
  }

  public InventedStorage with(Collection<String> names) {
    names.forEach(name -> add(name, 1, 0));
    return this;
  }

  public InventedStorage add(String name, long length, long modifiedNanos) {
    files.put(ROOT + name, new StoredFile(ROOT + name, length, modifiedNanos));
    return this;
  }

  /** Returns the folder of each listing request since the last call. */
  public List<String> takeRequests() {
    List<String> taken = List.copyOf(requests);
    requests.clear();
    return taken;
  }

  public static List<String> names(List<StoredFile> files) {
    return files.stream().map(file -> file.path().substring(ROOT.length())).toList();
  }

  @Override
  public String identity() {
    return identity;
  }

  @Override
  public String qualify(String location) {
    return location.equals(".") ? ROOT : ROOT + location.replaceFirst("/$", "");
  }

  @Override
  public Optional<Entry> find(String path) {
    if (files.containsKey(path)) {
      return Optional.of(files.get(path));
    }
    return under(path + "/").findAny().map(file -> new Entry.Folder(path + "/"));
  }

  @Override
  public void list(String folder, Visitor visitor) {
    List<Entry> entries =
        under(folder).map(file -> topOf(file, folder)).distinct().collect(Collectors.toList());
    if (!isFlat) {
      Collections.reverse(entries);
    }
    visit(folder, entries, visitor);
  }

  @Override
  public boolean isFlat(String folder) {
    return isFlat;
  }

  @Override
  public void listTree(String folder, Visitor visitor) {
    assertThat(isFlat).isTrue();
    visit(folder, under(folder).collect(Collectors.toList()), visitor);
  }

  @Override
  public FileBytes open(StoredFile file) {
    throw new AssertionError("Planning opened " + file);
  }

  private Stream<StoredFile> under(String folder) {
    return files
        .subMap(folder, folder + Character.toString(Character.MAX_CODE_POINT))
        .values()
        .stream();
  }

  private static Entry topOf(StoredFile file, String folder) {
    int slash = file.path().indexOf('/', folder.length());
    return slash < 0 ? file : new Entry.Folder(file.path().substring(0, slash + 1));
  }

  private void visit(String folder, List<? extends Entry> listed, Visitor visitor) {
    if (isShuffled) {
      Collections.shuffle(listed, new Random(listed.size()));
    }
    Iterator<? extends Entry> entries = listed.iterator();
    requests.add(folder.substring(ROOT.length()));
    for (int seen = 1; entries.hasNext() && visitor.visit(entries.next()); seen++) {
      if (seen % PAGE == 0) {
        requests.add(folder.substring(ROOT.length()));
      }
    }
  }
}
