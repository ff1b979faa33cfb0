package io.esqlfed.console;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Serves TLS in front of a plain port on loopback, with a certificate made for the test. */
final class TlsFront implements AutoCloseable {
  private static final String PASSWORD = "for-a-test";
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Path keyStore;
  private final ServerSocket listener;

  TlsFront(int plainPort, Path folder)
      throws IOException, InterruptedException, GeneralSecurityException {
    keyStore = folder.resolve("tls.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    var generate =
        new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=test",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            keyStore.toString(),
            "-storepass",
            PASSWORD);
    CommandResult.of(generate, folder).results();
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(
        KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    listener = tls.getServerSocketFactory().createServerSocket(0, 50, LOOPBACK);
    threads.execute(() -> relayTo(plainPort));
  }

  String endpoint() {
    return "https://127.0.0.1:" + listener.getLocalPort();
  }

  /** Returns the options that make a JVM trust the certificate. */
  String javaOptions() {
    return "-Djavax.net.ssl.trustStore="
        + keyStore
        + " -Djavax.net.ssl.trustStorePassword="
        + PASSWORD;
  }

  private void relayTo(int plainPort) {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = new Socket(LOOPBACK, plainPort);
        threads.execute(() -> copy(client, server));
        threads.execute(() -> copy(server, client));
      }
    } catch (IOException e) {
      // The listener was closed.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException e) {
      // One side hung up, which ends both directions.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
