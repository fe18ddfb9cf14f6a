package dev.mom.cli;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.cli.console.Console;
import dev.mom.cli.console.FaultsReported;
import dev.mom.setting.UsageException;
import dev.mom.tools.Draft;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The scripts that a command line names: files, folders of them, and standard input. */
final class Scripts {
  static final String OPERANDS = "PATH...";
  static final String STANDARD_INPUT = "<stdin>";

  private static final Path DASH = Path.of("-");

  private Scripts() {}

  /** Applies {@code work} to every script, and then fails if it returned false for any. */
  static void visit(List<String> operands, Console console, Predicate<Draft> work) {
    List<Path> files = files(operands);
    boolean good = true;
    try (Mom mom = Mom.builder().trusted().cancelWhen(() -> console.interrupted).build()) {
      for (Path file : files) {
        try {
          good &=
              work.test(
                  file.equals(DASH)
                      ? Draft.read(mom, console.in, STANDARD_INPUT)
                      : Draft.read(mom, file));
        } catch (MomException e) {
          if (e.reason() != MomException.Reason.ERROR) {
            throw e;
          }
          console.report(e.getMessage() + "\n");
          good = false;
        }
      }
    }
    if (!good) {
      throw new FaultsReported();
    }
  }

  private static List<Path> files(List<String> operands) {
    if (operands.isEmpty()) {
      throw new UsageException("no file was given", "name scripts or folders, such as `.`");
    }
    List<Path> files = new ArrayList<>();
    for (String operand : operands) {
      Path path = Path.of(operand);
      if (!path.equals(DASH) && Files.notExists(path)) {
        throw new UsageException("there is no file `" + operand + "`", "name scripts or folders");
      } else if (Files.isDirectory(path)) {
        addBelow(path, files);
      } else {
        files.add(path);
      }
    }
    return files;
  }

  /** Adds the scripts below a folder, skipping links and hidden entries. */
  private static void addBelow(Path folder, List<Path> files) {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder, "[!.]*")) {
      listing.forEach(entries::add);
    } catch (IOException e) {
      throw new UsageException("cannot list the folder `" + folder + "`", "see its permissions");
    }
    entries.sort(null);
    for (Path entry : entries) {
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        addBelow(entry, files);
      } else if (entry.toString().endsWith(".mom")
          && Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
        files.add(entry);
      }
    }
  }
}
