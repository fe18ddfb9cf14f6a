package dev.mom.engine.sandbox;

import dev.mom.work.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The files that a host has granted. A path counts as where its links and {@code ..} lead. */
public final class FileAccess {
  private final @Nullable Path start;
  private final List<Path> readable;
  private final List<Path> writable;
  private final @Nullable BiFunction<Path, Boolean, Path> rule;

  /**
   * Grants some folders, or what a rule allows.
   *
   * @param start where relative paths start in a script that is not a file
   * @param rule gives the file for a path and whether it is to be written
   */
  public FileAccess(
      @Nullable Path start,
      List<Path> readable,
      List<Path> writable,
      @Nullable BiFunction<Path, Boolean, Path> rule) {
    this.start = start != null || readable.isEmpty() ? start : readable.get(0);
    this.readable = List.copyOf(readable);
    this.writable = List.copyOf(writable);
    this.rule = rule;
  }

  /** The file that a path names in a script in the given folder. */
  public Path toRead(@Nullable Path folder, String path) {
    return granted(folder, path, readable, "read");
  }

  public Path toWrite(@Nullable Path folder, String path) {
    return granted(folder, path, writable, "write");
  }

  private Path granted(@Nullable Path folder, String path, List<Path> grants, String verb) {
    try {
      Path base = folder != null ? folder : start;
      Path file = base == null ? Path.of(path) : base.resolve(path);
      if (rule != null) {
        return rule.apply(file, verb.equals("write"));
      }
      Path real = grants.isEmpty() ? null : real(file);
      for (Path grant : grants) {
        Path root = real(grant);
        if (real != null && root != null && real.startsWith(root)) {
          return real;
        }
      }
    } catch (InvalidPathException e) {
      throw new Refusal("this is not a valid path: " + e.getReason());
    } catch (SecurityException e) {
      throw new Refusal("the script may not " + verb + " " + path, String.valueOf(e.getMessage()));
    }
    throw new Refusal(
        "the script may not " + verb + " " + path,
        grants.isEmpty()
            ? "the host has granted no folder to " + verb
            : "it is outside the folders that the host has granted");
  }

  /** The path with no link or {@code ..} in it, or null if it cannot be told where it leads. */
  private static @Nullable Path real(Path path) {
    Path existing = path.toAbsolutePath();
    Path rest = existing.getFileSystem().getPath("");
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      Path parent = existing.getParent();
      if (parent == null || existing.endsWith("..")) {
        return null;
      }
      rest = existing.getFileName().resolve(rest);
      existing = parent;
    }
    try {
      return existing.toRealPath().resolve(rest);
    } catch (IOException brokenLink) {
      return null;
    }
  }
}
