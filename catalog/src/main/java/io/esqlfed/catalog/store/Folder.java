package io.esqlfed.catalog.store;

import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A folder of small files, each of which is only ever seen whole. It is made on the first write.
 */
interface Folder {
  /** How often a file is read again while writers keep replacing it. */
  int READ_ATTEMPTS = 50;

  /** Where a file is, for messages. */
  String path(String file);

  /** The names of its files, in any order. */
  List<String> list();

  Optional<byte[]> read(String file);

  /** Creates or replaces atomically: of writers at once, the last wins. */
  void write(String file, byte[] content);

  /** Writes only if there is no such file, and otherwise fails. Atomic where the store allows. */
  void create(String file, byte[] content);

  void delete(String file);

  /** A name that no other writer picks and that no reader takes for a definition. */
  static String temporaryName() {
    return "." + UUID.randomUUID() + ".tmp";
  }
}
