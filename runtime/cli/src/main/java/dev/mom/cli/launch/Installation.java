package dev.mom.cli.launch;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where Mom's files are, as the launcher script says in system properties.
 *
 * @param lib the folder with the JVM's options and the training script
 * @param archive the command's class archive, whose folder is the cache
 * @param modules the folder {@code runtime} of a checkout, or null in an unpacked distribution
 */
record Installation(Path jar, Path lib, Path archive, @Nullable Path modules) {
  static Installation fromProperties() {
    String checkout = System.getProperty("mom.checkout", "");
    return new Installation(
        Path.of(System.getProperty("java.class.path")),
        Path.of(System.getProperty("mom.lib")),
        Path.of(System.getProperty("mom.archive")).toAbsolutePath(),
        checkout.isEmpty() ? null : Path.of(checkout, "runtime"));
  }

  Path cache() {
    return archive.resolveSibling("");
  }

  Path sparkJar() {
    return find("spark-sweep.jar", "spark/target/spark-sweep.jar");
  }

  Path sparkOptions() {
    return find("spark.options", "spark/src/main/java.options");
  }

  Path pythonPackage() {
    return find("python", "python/src");
  }

  /** The class path of Mom's own bindings for JavaScript and Python. */
  String guestBindings() {
    return find("mom-polyglot.jar", "polyglot/target/classes")
        + File.pathSeparator
        + find("mom-python.jar", "python/target/classes");
  }

  private Path find(String inDistribution, String inCheckout) {
    return modules == null ? lib.resolve(inDistribution) : modules.resolve(inCheckout);
  }

  /** The class path of a runtime's jars, which Maven fetches on first use. */
  String provide(String runtime) throws IOException, InterruptedException {
    if (modules != null) {
      String rebuild = modules.resolve("rebuild").toString();
      if (new ProcessBuilder(rebuild, runtime).inheritIO().start().waitFor() != 0) {
        throw new IOException("the build for " + runtime + " failed");
      }
      Path target = modules.resolve(runtime.equals("spark") ? "spark/target" : "polyglot/target");
      return Files.readString(target.resolve(runtime + ".classpath")).strip();
    }
    Path pom = lib.resolve("runtimes.xml");
    String versions = Integer.toHexString(Files.readString(pom).hashCode());
    Path folder = cache().resolve(runtime + "-" + versions);
    if (!Files.isDirectory(folder)) {
      fetch(runtime, pom, folder);
    }
    try (Stream<Path> jars = Files.list(folder)) {
      return jars.map(Path::toString).sorted().collect(Collectors.joining(File.pathSeparator));
    }
  }

  /** Fills the folder whole or not at all. Only commands that need the same runtime wait for it. */
  private void fetch(String runtime, Path pom, Path folder)
      throws IOException, InterruptedException {
    if (!cache().toFile().mkdirs() && !(Files.isDirectory(cache()) && Files.isWritable(cache()))) {
      throw new IOException("the folder " + cache() + " cannot be written");
    }
    try (FileChannel lock = FileChannel.open(Path.of(folder + ".lock"), CREATE, WRITE)) {
      lock.lock();
      if (Files.isDirectory(folder)) {
        return;
      }
      System.err.println("mom: fetching the " + runtime + " runtime into " + folder);
      Path draft = Path.of(folder + ".draft");
      ClassArchive.deleteFolder(draft);
      String mvn = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
      String output = "-DoutputDirectory=" + draft;
      ProcessBuilder command =
          new ProcessBuilder(mvn, "-B", "-q", "-f", pom.toString(), "-P" + runtime, output);
      Process maven;
      try {
        maven = command.redirectInput(Redirect.INHERIT).redirectErrorStream(true).start();
      } catch (IOException e) {
        throw new IOException(runtime + " is fetched on first use, which needs Maven", e);
      }
      maven.getInputStream().transferTo(System.err);
      if (maven.waitFor() != 0) {
        throw new IOException("Maven could not fetch " + runtime);
      }
      Files.move(draft, folder);
    }
  }
}
