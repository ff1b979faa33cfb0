package io.esqlfed.storage.hadoop;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import com.github.benmanes.caffeine.cache.Scheduler;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.s3.S3Credentials;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Caches clients by credentials and bucket, so that tasks share them. Idle ones are closed. */
final class Clients {
  static final Clients SHARED = new Clients(Duration.ofMinutes(5));

  private record ClientKey(
      String identity, S3Credentials credentials, String root, UserGroupInformation user) {}

  private final Cache<ClientKey, Client> open;

  Clients(Duration idleTime) {
    open =
        Caffeine.newBuilder()
            .expireAfterAccess(idleTime)
            .scheduler(Scheduler.systemScheduler())
            .removalListener(
                (@Nullable ClientKey key, @Nullable Client client, RemovalCause cause) ->
                    requireNonNull(client).release())
            .build();
  }

  /** The caller must {@link Client#release} the result. */
  Client acquire(Connection connection, Location location) throws IOException {
    // Renewed keys get a new client, and the old one is closed once idle.
    var key =
        new ClientKey(
            connection.identity(),
            connection.credentials(),
            location.root(),
            Requests.currentUser());
    while (true) {
      Client client = getOrOpen(key, connection, location);
      if (client.acquire()) {
        return client;
      }
    }
  }

  private Client getOrOpen(ClientKey key, Connection connection, Location location)
      throws IOException {
    try {
      return open.get(
          key,
          unused -> {
            try {
              return connection.open(location, key.credentials);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
