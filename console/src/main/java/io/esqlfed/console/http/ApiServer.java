package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.esqlfed.catalog.access.Privilege;
import io.esqlfed.catalog.access.Subjects;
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

  private static final Pattern DEFINITIONS =
      Pattern.compile("/_query/(dataset|data_source)(?:/|$)(.*)", Pattern.DOTALL);

  static {
    // The JDK's server has no other way to be told these. The times free the thread of a caller
    // that stops sending or reading, and the second allows for a preview that starts Spark.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "300");
    // This bounds the threads.
    System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "2000");
    // Without this, each reply waits 40 ms.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
  }

  private final HttpServer server;

  /** Each call has a thread, so a caller that stalls holds up no other. */
  private final ExecutorService threads = Executors.newCachedThreadPool();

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
        call.respond(200, route(call, call.authenticate(key, catalog.store())));
      }
    } catch (RuntimeException e) {
      Refusal refusal = Refusal.of(e, Status.SERVER);
      call.respond(refusal.code(), refusal.toJson());
    } finally {
      exchange.close();
    }
  }

  private JsonNode route(Call call, Caller caller) throws IOException {
    return switch (call.path()) {
      // No name starts with an underscore.
      case "/_query/data_source/_test" -> {
        call.requireMethod("POST");
        yield new TimeLimit(previews.limit()).run(ConnectionCheck.of(call.body(), caller)::run);
      }
      case "/_esqlfed/catalog" -> {
        call.requireMethod("GET");
        yield PageData.catalog(catalog, caller);
      }
      case "/_esqlfed/forms" -> {
        call.requireMethod("GET");
        yield PageData.forms(previews.limit());
      }
      case "/_esqlfed/preview" -> previews.run(draft(call, caller, Privilege.READ), catalog);
      case "/_esqlfed/resource" -> {
        DatasetDefinition draft = draft(call, caller, Privilege.CREATE);
        yield new TimeLimit(previews.limit())
            .run(new ResourceCheck(draft, catalog.storage(draft))::toJson);
      }
      default -> definitions(call, caller);
    };
  }

  /**
   * Returns a dataset that is posted with its name, if the caller may preview it or has the
   * privilege.
   */
  private static DatasetDefinition draft(Call call, Caller caller, Privilege privilege)
      throws IOException {
    call.requireMethod("POST");
    JsonNode body = call.body();
    String name = body.path("name").asText();
    if (!caller.may(Privilege.READ, Subjects.DATASETS, name)) {
      caller.require(privilege, Subjects.DATASETS, name);
    }
    DatasetDefinition definition =
        DatasetDefinition.parse(body instanceof ObjectNode named ? named.without("name") : body);
    caller.requireReach(definition);
    return definition;
  }

  private static JsonNode definitions(Call call, Caller caller) throws IOException {
    Matcher path = DEFINITIONS.matcher(call.path());
    if (!path.matches()) {
      throw new Refusal(
          Status.RESOURCE_NOT_FOUND, "No such path; try /_query/dataset or /_query/data_source");
    }
    return (path.group(1).equals("dataset")
            ? new DatasetEndpoint(caller)
            : new DataSourceEndpoint(caller))
        .handle(call, path.group(2));
  }
}
