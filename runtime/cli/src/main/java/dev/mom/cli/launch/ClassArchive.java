package dev.mom.cli.launch;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * An archive of the classes that a typical script loads, from which the JVM starts in a third of
 * the time. It fits only the JVM and the jars that it was made with, and a file beside it records
 * those. The check is made here because a script cannot see which JVM is behind a {@code java}
 * shim.
 */
public final class ClassArchive {
  /** The exit statuses of a process that SIGHUP, SIGINT, SIGKILL or SIGTERM ended. */
  private static final Set<Integer> STOPPED = Set.of(129, 130, 137, 143);

  private static final String TRAINING_JS =
      "Polyglot.evalFile('mom', 'training.mom'); console.log(JSON.stringify(mom.abs([1])))";

  private final Installation installation;
  private final Path archive;
  private final String classPath;

  private ClassArchive(Installation installation, Path archive, String classPath) {
    this.installation = installation;
    this.archive = archive;
    this.classPath = classPath;
  }

  /** Makes the archive that the launcher names, for later runs, unless it fits this JVM already. */
  public static void renewForCommand() {
    try {
      if (System.getProperty("mom.archive") != null) {
        Installation installation = Installation.fromProperties();
        String jar = installation.jar().toString();
        // The training run gets the properties too, so that this check's classes are archived.
        List<String> options =
            List.of(
                "-Dmom.archive=" + installation.archive(),
                "-Dmom.lib=" + installation.lib(),
                "-cp",
                jar);
        new ClassArchive(installation, installation.archive(), jar)
            .renew(options, List.of("training.mom", "--set", "kappa=10"));
      }
    } catch (InvalidPathException e) {
      // The locale cannot spell the cache's path. Mom runs without an archive.
    }
  }

  /** The archive of Mom and of JavaScript's jars. It is empty or missing if it cannot be made. */
  static Path forJavaScript(Installation installation, String jars, List<String> options) {
    Path archive = installation.cache().resolve("js-" + installation.archive().getFileName());
    new ClassArchive(installation, archive, installation.jar() + File.pathSeparator + jars)
        .renew(options, List.of("training.js"));
    return archive;
  }

  private void renew(List<String> options, List<String> training) {
    Path stamp = Path.of(archive + ".stamp");
    String madeWith = madeWith();
    try {
      if (Files.exists(archive)
          && Files.exists(stamp)
          && Files.readString(stamp).equals(madeWith)) {
        return;
      }
      Files.createDirectories(installation.cache());
      try (FileChannel lock = FileChannel.open(Path.of(archive + ".lock"), CREATE, WRITE)) {
        // If another process is making it, this one does not wait.
        if (lock.tryLock() != null) {
          Files.deleteIfExists(stamp);
          make(options, training);
          Files.writeString(stamp, madeWith);
        }
      }
    } catch (IOException e) {
      // An archive only saves time, so Mom runs without one where the cache cannot be written.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private String madeWith() {
    String home = System.getProperty("java.home");
    StringBuilder text = new StringBuilder(System.getProperty("java.vm.version"));
    for (String name :
        (home + "/lib/modules" + File.pathSeparator + classPath).split(File.pathSeparator, -1)) {
      File file = new File(name);
      text.append('\n').append(file.length()).append(' ').append(file.lastModified());
      text.append(' ').append(name);
    }
    return text.toString();
  }

  /** Where the JVM cannot make an archive, an empty file keeps each later run from trying again. */
  private void make(List<String> options, List<String> training)
      throws IOException, InterruptedException {
    Path scratch = Path.of(archive + ".training");
    deleteFolder(scratch);
    Files.createDirectory(scratch);
    try {
      Files.copy(installation.lib().resolve("training.mom"), scratch.resolve("training.mom"));
      Files.writeString(scratch.resolve("training.js"), TRAINING_JS);
      List<String> run = new ArrayList<>(List.of("-Dmom.vector=false"));
      run.add("-XX:DumpLoadedClassList=classes");
      run.add("@" + Launcher.write(options, "training", scratch));
      run.addAll(List.of("dev.mom.cli.Main", "run"));
      run.addAll(training);
      java(run, scratch);
      List<String> dump =
          List.of(
              "-Xshare:dump",
              "-XX:SharedClassListFile=classes",
              "-XX:SharedArchiveFile=made",
              "@" + Launcher.write(List.of("-cp", classPath), "dump", scratch));
      Path made =
          java(dump, scratch)
              ? scratch.resolve("made")
              : Files.createFile(scratch.resolve("empty"));
      Files.move(made, archive, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      deleteFolder(scratch);
    }
  }

  /** Runs this JVM's own {@code java} in a folder, and says whether it succeeded. */
  private boolean java(List<String> arguments, Path folder)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + installation.lib().resolve("java.options"));
    command.addAll(arguments);
    ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
    int status =
        process.redirectErrorStream(true).redirectOutput(Redirect.DISCARD).start().waitFor();
    if (STOPPED.contains(status)) {
      throw new IOException("the training was stopped, and the next run will do it again");
    }
    return status == 0;
  }

  /** Deletes a folder of plain files, if it exists. */
  static void deleteFolder(Path folder) throws IOException {
    for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      Files.delete(file.toPath());
    }
    Files.deleteIfExists(folder);
  }
}
