package dev.mom.report.playground;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mom.MomException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** The playground's server. It listens on loopback, and answers only its own page. */
public final class Playground implements AutoCloseable {
  private static final String ADDRESS = "127.0.0.1";
  private static final int LONGEST_TARGET = 2000;

  /** A flood of work is refused, and does not queue. */
  private static final int MOST_AT_WORK = 16;

  private static final String POLICY =
      "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final HttpServer server;

  /** A request holds a thread while it arrives, so slow ones would use up a fixed number. */
  private final ExecutorService threads = Executors.newCachedThreadPool();

  private final Semaphore workers = new Semaphore(MOST_AT_WORK);
  private final PlaygroundApi api;

  /**
   * Starts serving.
   *
   * @param port 0 for any that is free
   * @param command what starts this server again, for the page to name once it has stopped
   * @throws java.net.BindException if the port is taken or not allowed
   */
  public Playground(int port, ScriptChoices offers, String command) throws IOException {
    // The JDK's server has no other switches. With Nagle's algorithm, each reply waits 40 ms.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqHeaderSize", "65536");
    server =
        HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(ADDRESS)[0], port), 0);
    api = new PlaygroundApi(offers, command);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public URI address() {
    return URI.create("http://" + ADDRESS + ":" + server.getAddress().getPort() + "/");
  }

  /** Tells open pages that the script is running again. */
  public void showRunning() {
    api.show(api.choices(), true, "");
  }

  /** Gives open pages the script's new problems and tunings. */
  public void show(ScriptChoices offers) {
    api.show(offers, false, "");
  }

  /** Gives open pages the script's error. They keep the last choices, and say so. */
  public void showError(String error) {
    api.show(api.choices(), false, error);
  }

  @Override
  public void close() {
    server.stop(0);
    api.close();
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      HttpReply reply = replyTo(exchange);
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type);
      headers.set("Content-Security-Policy", POLICY);
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      headers.set("Cache-Control", "no-store");
      headers.set("Allow", "GET, HEAD");
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(reply.status, head ? -1 : reply.body.length);
      if (!head) {
        exchange.getResponseBody().write(reply.body);
      }
    }
  }

  private HttpReply replyTo(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    URI target = exchange.getRequestURI();
    String path = Objects.requireNonNullElse(target.getPath(), "");
    boolean asksForWork = path.startsWith("/api/");
    if (isCrossSite(headers, asksForWork)) {
      return HttpReply.text(403, "the playground answers only its own page, at " + address());
    } else if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
      return HttpReply.text(405, "the playground takes only GET requests");
    } else if (target.toString().length() > LONGEST_TARGET) {
      return HttpReply.text(414, "a request may have at most " + LONGEST_TARGET + " characters");
    } else if (!asksForWork) {
      return PageFiles.at(path);
    } else if (path.equals("/api/setup")) {
      // Pages ask this to learn whether the server is alive, so it never waits for a worker.
      return HttpReply.json(api.setup());
    } else if (!workers.tryAcquire()) {
      return HttpReply.text(503, "the playground is busy with other requests");
    }
    try {
      return api.answer(path.substring("/api/".length()), new Query(target.getRawQuery()))
          .map(HttpReply::json)
          .orElse(HttpReply.NOT_FOUND);
    } catch (PlaygroundApi.Outdated e) {
      return HttpReply.text(409, "the script has changed");
    } catch (Query.Rejected e) {
      return HttpReply.text(400, String.valueOf(e.getMessage()));
    } catch (MomException e) {
      // The page repeats a request after a 5xx, which would not help one that has passed a limit.
      return HttpReply.text(400, e.diagnostics().get(0).message());
    } finally {
      workers.release();
    }
  }

  /**
   * Whether another site is behind a request, directly or through a name that it has pointed at
   * loopback. The port in Host is free, so that a tunnel may use another.
   */
  private static boolean isCrossSite(Headers headers, boolean asksForWork) {
    List<String> hosts = headers.getOrDefault("Host", List.of());
    String host = hosts.size() == 1 ? hosts.get(0).toLowerCase(Locale.ROOT) : "";
    List<String> origins = headers.getOrDefault("Origin", List.of());
    // A request for an image has no Origin. A link from another site may still open the page.
    List<String> sites = headers.getOrDefault("Sec-Fetch-Site", List.of());
    return !host.matches("(127\\.0\\.0\\.1|localhost)(:[0-9]{1,5})?")
        || !origins.stream().allMatch(("http://" + host)::equals)
        || (asksForWork && !Set.of("same-origin", "none").containsAll(sites));
  }
}
