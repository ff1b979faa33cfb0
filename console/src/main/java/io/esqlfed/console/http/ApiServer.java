package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.esqlfed.console.http.Refusal.Status;
import io.esqlfed.dataset.DatasetDefinition;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Listens for HTTP calls, and routes each to its handler. */
public final class ApiServer implements AutoCloseable {
  private static final int THREADS = 32;
  private static final Pattern DEFINITIONS =
      Pattern.compile("/_query/(dataset|data_source)(?:/|$)(.*?)/?", Pattern.DOTALL);

  static {
    // The JDK's server has no other way to be told these. Without the first, a caller that stops
    // in mid-request keeps a thread for ever; without the second, each reply waits 40 ms.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final ApiKey key;
  private final ServedCatalog catalog;
  private final Previews previews;

  /** Starts listening. */
  public ApiServer(InetSocketAddress address, ApiKey key, ServedCatalog catalog, Previews previews)
      throws IOException {
    this.key = key;
    this.catalog = catalog;
    this.previews = previews;
    server = HttpServer.create(address, 0);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    var call = new Call(exchange);
    try {
      if (!PageFiles.serve(call)) {
        call.requireKey(key);
        call.respond(200, route(call));
      }
    } catch (RuntimeException e) {
      Refusal refusal = Refusal.of(e, Status.SERVER);
      call.respond(refusal.code(), refusal.toJson());
    } finally {
      exchange.close();
    }
  }

  private JsonNode route(Call call) throws IOException {
    Matcher definitions = DEFINITIONS.matcher(call.path());
    if (definitions.matches()) {
      Endpoint<?> endpoint =
          definitions.group(1).equals("dataset")
              ? Endpoint.datasets(catalog.store())
              : Endpoint.dataSources(catalog.store());
      return endpoint.handle(call, definitions.group(2));
    }
    return switch (call.path()) {
      case "/_esqlfed/catalog" -> {
        call.requireMethod("GET");
        yield PageData.catalog(catalog);
      }
      case "/_esqlfed/forms" -> {
        call.requireMethod("GET");
        yield PageData.forms(previews.limit());
      }
      case "/_esqlfed/preview" -> {
        call.requireMethod("POST");
        yield previews.run(DatasetDefinition.parse(call.body()), catalog);
      }
      default ->
          throw new Refusal(
              Status.RESOURCE_NOT_FOUND,
              "No such path; try /_query/dataset or /_query/data_source");
    };
  }
}
