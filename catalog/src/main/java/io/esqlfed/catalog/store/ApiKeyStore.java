package io.esqlfed.catalog.store;

import io.esqlfed.catalog.access.StoredKey;
import io.esqlfed.storage.Storage;
import java.util.List;
import java.util.Optional;

/** Stores a catalog's named API keys. Nothing is cached, so a revoked key stops working at once. */
public final class ApiKeyStore {
  private final WriteLock lock;
  private final DefinitionStore<StoredKey> keys;

  ApiKeyStore(Storage storage, String folder, WriteLock lock) {
    this.lock = lock;
    keys =
        new DefinitionStore<>(
            "key", "sha256", storage, folder, lock, StoredKey::parse, StoredKey::toJson, List.of());
  }

  public Inventory<StoredKey> all() {
    return keys.readAll();
  }

  /** A key whose file cannot be read allows nothing. */
  public Optional<StoredKey> find(String name) {
    try {
      return keys.find(name);
    } catch (UnreadableException e) {
      return Optional.empty();
    }
  }

  public void create(String name, StoredKey key) {
    Names.check(keys.kind(), name);
    try (var unused = lock.acquire()) {
      keys.create(name, () -> key);
    }
  }

  public void revoke(String name) {
    try (var unused = lock.acquire()) {
      keys.require(name);
      keys.delete(name);
    }
  }
}
