package dev.mom.spark;

import dev.mom.setting.UsageException;
import dev.mom.sweep.SweepFailed;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** A master's URL, and how to open a Spark context on it. */
final class Master {
  /** How long a standalone cluster may take to answer, and may be without an executor. */
  static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("mom.spark.patience", 60));

  private static final int CONNECT_MILLISECONDS = 5000;
  private static final String STANDALONE = "spark://";
  private static final String LOOPBACK = "127.0.0.1";

  final String url;

  /** A standalone cluster's master, and those that stand by. */
  private final List<URI> addresses = new ArrayList<>();

  Master(String url) {
    this.url = url;
    if (url.startsWith(STANDALONE)) {
      for (String address : url.substring(STANDALONE.length()).split(",", -1)) {
        addresses.add(parse(address));
      }
    } else if (!url.matches("local(\\[(\\*|[1-9][0-9]{0,3})(,\\s*[0-9]+)?])?|yarn|k8s://.+")) {
      throw malformed();
    }
  }

  private URI parse(String address) {
    try {
      URI uri = new URI(STANDALONE + address);
      if (uri.getHost() != null && uri.getPort() > 0 && uri.getPort() <= 0xffff) {
        return uri;
      }
      throw malformed();
    } catch (URISyntaxException e) {
      throw malformed();
    }
  }

  private UsageException malformed() {
    return new UsageException(
        "`" + url + "` is not a Spark master", "write it as in local[2] or spark://host:7077");
  }

  boolean isStandalone() {
    return !addresses.isEmpty();
  }

  JavaSparkContext connect(String script) {
    boolean isLocal = url.startsWith("local");
    boolean onThisMachine = isLocal || (isStandalone() && reach().getAddress().isLoopbackAddress());
    SparkConf conf =
        new SparkConf()
            .setMaster(url)
            .setIfMissing("spark.app.name", "mom sweep " + script)
            .setIfMissing("spark.ui.enabled", "false")
            .set("spark.ui.showConsoleProgress", "false");
    if (onThisMachine) {
      conf.setIfMissing("spark.driver.host", LOOPBACK);
    }
    if (!isLocal) {
      conf.set("spark.jars", withOwnJar(conf.get("spark.jars", "")));
      // Java encodes file names by the locale, and a worker that runs as a service often has none.
      conf.setIfMissing("spark.executorEnv.LC_ALL", "C.UTF-8");
    }
    CompletableFuture<JavaSparkContext> started = new CompletableFuture<>();
    Thread starter =
        new Thread(() -> started.completeAsync(() -> new JavaSparkContext(conf), Runnable::run));
    starter.setDaemon(true);
    starter.start();
    try {
      // Other cluster managers queue an application for as long as they see fit.
      return isStandalone() ? started.get(PATIENCE.toSeconds(), TimeUnit.SECONDS) : started.get();
    } catch (TimeoutException e) {
      throw unreachable("it gave no answer in " + PATIENCE.toSeconds() + " s");
    } catch (ExecutionException | InterruptedException e) {
      throw failed(e.getCause() == null ? e : e.getCause());
    }
  }

  /** The user's jars and Mom's, which spark-submit has listed already. */
  private static String withOwnJar(String jars) {
    String own = JavaSparkContext.jarOfClass(Master.class)[0];
    String name = own.substring(own.lastIndexOf('/'));
    if (Arrays.stream(jars.split(",")).anyMatch(jar -> jar.endsWith(name))) {
      return jars;
    }
    return jars.isEmpty() ? own : jars + "," + own;
  }

  /** Spark itself would try for a minute. */
  private InetSocketAddress reach() {
    String reason = "";
    for (URI uri : addresses) {
      InetSocketAddress address = new InetSocketAddress(uri.getHost(), uri.getPort());
      try (Socket socket = new Socket()) {
        socket.connect(address, CONNECT_MILLISECONDS);
        return address;
      } catch (IOException e) {
        reason =
            e instanceof UnknownHostException
                ? "there is no such host"
                : String.valueOf(e.getMessage());
      }
    }
    throw unreachable(reason);
  }

  private SweepFailed unreachable(String reason) {
    return new SweepFailed(
        "cannot reach the Spark master " + url + ": " + reason,
        "check that it runs, and that this is the URL in its log");
  }

  /** Keeps only the first line of Spark's message, as the rest is a stack trace. */
  SweepFailed failed(Throwable cause) {
    String first = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    return new SweepFailed(
        "Spark failed on " + url + ": " + first,
        SweepFailed.GO_ON + "; JAVA_OPTS=-Dmom.spark.log=warn shows Spark's log");
  }
}
