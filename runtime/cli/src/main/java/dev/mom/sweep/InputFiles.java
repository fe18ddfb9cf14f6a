package dev.mom.sweep;

import dev.mom.FileRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Notes each import and data file as the script opens it. A file's name is its path from the
 * script's folder where it has one, so that the folder can move.
 */
public final class InputFiles implements FileRule {
  /** A file as it was when the sweep first saw it. */
  record Input(String name, String digest, List<Object> stamp) {}

  /** The files whose digests are still to be stored. */
  final Queue<Input> unrecorded = new ConcurrentLinkedQueue<>();

  private final Path folder;
  private final Map<String, Input> seen = new ConcurrentHashMap<>();
  private final Set<String> opened = ConcurrentHashMap.newKeySet();

  InputFiles(Path folder) {
    this.folder = folder;
  }

  /** Throws {@link SweepFailed} for a file that has changed since it was first seen. */
  @Override
  public Path locate(Path path, boolean writing) {
    Path file = folder.resolve(path);
    String name = name(file);
    if (writing) {
      if (opened.contains(name)) {
        throw new SecurityException("a sweep's data must stay as it was read");
      }
    } else if (input(name) != null) {
      opened.add(name);
    }
    return file;
  }

  private String name(Path file) {
    return (file.startsWith(folder) && !file.equals(folder)
            ? file.subpath(folder.getNameCount(), file.getNameCount())
            : file)
        .toString();
  }

  /** The names of the files that have been opened so far. */
  public Set<String> opened() {
    return Set.copyOf(opened);
  }

  /** Null if there is no such file. */
  @Nullable Input input(String name) {
    Path file = folder.resolve(name);
    if (!Files.exists(file) || Files.isDirectory(file)) {
      return null;
    }
    Input input = seen.computeIfAbsent(name, absent -> readDigest(name, file));
    if (!input.stamp().equals(stamp(name, file))) {
      throw new SweepFailed(
          name + " changed while the sweep ran", "put it back as it was to go on with the sweep");
    }
    return input;
  }

  private Input readDigest(String name, Path file) {
    List<Object> stamp = stamp(name, file);
    try {
      // A pipe can be read only once, so it gets a random digest that no later sweep matches.
      String digest = stamp.isEmpty() ? UUID.randomUUID().toString() : Digest.of(file);
      Input input = new Input(name, digest, stamp);
      unrecorded.add(input);
      return input;
    } catch (IOException e) {
      throw SweepFailed.cannot("read " + name, e);
    }
  }

  private static List<Object> stamp(String name, Path file) {
    try {
      BasicFileAttributes about = Files.readAttributes(file, BasicFileAttributes.class);
      return about.isRegularFile() ? List.of(about.size(), about.lastModifiedTime()) : List.of();
    } catch (IOException e) {
      throw SweepFailed.cannot("read " + name, e);
    }
  }
}
