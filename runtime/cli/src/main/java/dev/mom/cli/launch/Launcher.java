package dev.mom.cli.launch;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prepares a command that needs a runtime: GraalVM's JavaScript or Python, or Spark. It takes the
 * command's arguments, writes the JVM's options to a file in the cache, and prints that file's
 * name. The launcher script then starts the JVM itself, so signals and the exit status pass through
 * no other process. For a command that needs no runtime it prints nothing.
 */
public final class Launcher {
  private Launcher() {}

  public static void main(String[] arguments) throws InterruptedException {
    try {
      String runtime = runtimeFor(List.of(arguments));
      if (runtime != null) {
        ClassArchive.renewForCommand();
        Installation installation = Installation.fromProperties();
        System.out.println(write(options(runtime, installation), runtime, installation.cache()));
      }
    } catch (InvalidPathException e) {
      // The command meets the same name, and explains what is wrong with it.
    } catch (IOException e) {
      System.err.println("mom: cannot set up the runtime: " + e.getMessage());
      System.exit(1);
    }
  }

  /** The runtime that runs a file, "js" or "python", or null for a Mom script. */
  public static @Nullable String guestFor(String file) {
    if (file.endsWith(".js") || file.endsWith(".mjs")) {
      return "js";
    }
    return file.endsWith(".py") ? "python" : null;
  }

  private static @Nullable String runtimeFor(List<String> arguments) {
    for (String argument : arguments) {
      String command = arguments.get(0);
      String guest = guestFor(argument);
      if (command.equals("run") && guest != null && Files.isRegularFile(Path.of(argument))) {
        return guest;
      } else if (command.equals("sweep") && (argument + "=").startsWith("--spark=")) {
        return "spark";
      }
    }
    return null;
  }

  private static List<String> options(String runtime, Installation installation)
      throws IOException, InterruptedException {
    String jars = installation.provide(runtime);
    if (runtime.equals("spark")) {
      return withOptions(installation.sparkOptions(), installation.sparkJar(), jars);
    }
    List<String> options =
        withOptions(
            installation.lib().resolve("guest.options"),
            installation.jar(),
            jars + File.pathSeparator + installation.guestBindings());
    options.add("-Dmom.python=" + installation.pythonPackage());
    // Python shares the command's archive. One of its own would take 100 MB, and 20 seconds to
    // make.
    Path archive =
        runtime.equals("js")
            ? ClassArchive.forJavaScript(installation, jars, options)
            : installation.archive();
    if (archive.toFile().length() > 0) {
      options.add("-XX:SharedArchiveFile=" + archive);
    }
    return options;
  }

  /** The options in a file, and a class path. The JVM lets no file of options name another. */
  private static List<String> withOptions(Path file, Path firstJar, String otherJars)
      throws IOException {
    List<String> options = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith("-")) {
        options.add(line);
      }
    }
    options.addAll(List.of("-cp", firstJar + File.pathSeparator + otherJars));
    return options;
  }

  /**
   * Gives the file's name. It depends on the content, so commands that run at once can share it.
   */
  static String write(List<String> options, String runtime, Path folder) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String option : options) {
      text.append('"').append(option.replace("\\", "\\\\").replace("\"", "\\\"")).append("\"\n");
    }
    String name = runtime + "-" + Integer.toHexString(text.toString().hashCode()) + ".options";
    if (Files.notExists(folder.resolve(name))) {
      Path draft = folder.resolve(name + "." + ProcessHandle.current().pid());
      Files.writeString(draft, text, Charset.forName(System.getProperty("native.encoding")));
      Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
    return name;
  }
}
